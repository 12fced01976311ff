__global__ void time_warp(float* costs, const float* series, const float* pattern, int length)
{
    const size_t start = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    float row[32] = {};
    for (int at = 0; at < length; ++at) {
        const float value = series[start + at];
        float diagonal = row[0], left = 1e30f;
        for (int place = 0; place < 32; ++place) {
            const float above = row[place];
            left = row[place] = fabsf(value - pattern[place]) + fminf(fminf(above, left), diagonal);
            diagonal = above;
        }
    }
    costs[start] = row[31];
}
