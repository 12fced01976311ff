__global__ void forest(float* votes, const float* features, const float* thresholds, const int* choices, int trees)
{
    const size_t row = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    float sum = 0;
    for (int tree = 0; tree < trees; ++tree) {
        int node = 1;
        while (node < 512)
            node = 2 * node + (features[row * 8 + choices[tree * 1024 + node]] > thresholds[tree * 1024 + node]);
        sum += thresholds[tree * 1024 + node];
    }
    votes[row] = sum;
}
