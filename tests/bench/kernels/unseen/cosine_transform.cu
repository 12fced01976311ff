__global__ void cosine_transform(float* spectrum, const float* rows, int n)
{
    const int frequency = blockIdx.x * blockDim.x + threadIdx.x;
    const size_t row = blockIdx.y;
    if (frequency >= n)
        return;
    float sum = 0;
    for (int at = 0; at < n; ++at)
        sum += rows[row * n + at] * cospif((at + 0.5f) * frequency / n);
    spectrum[row * n + frequency] = sum;
}
