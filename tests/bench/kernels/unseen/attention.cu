__global__ void attention(float* mixed, const float* queries, const float* keys, const float* values, int n)
{
    const size_t own = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    const float query = queries[own];
    float sum = 0, weights = 0;
    for (int token = 0; token < n; ++token) {
        float score = query * keys[token * 32 + threadIdx.x % 32];
        for (int lanes = 16; lanes > 0; lanes /= 2)
            score += __shfl_xor_sync(~0u, score, lanes);
        const float weight = __expf(score / 8);
        sum += weight * values[token * 32 + threadIdx.x % 32];
        weights += weight;
    }
    mixed[own] = sum / weights;
}
