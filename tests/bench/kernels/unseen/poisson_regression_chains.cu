// One block of 256 threads runs one Metropolis chain. Its threads draw the same numbers and share out the data.
__device__ float uniform(unsigned& state)
{
    state = state * 1664525u + 1013904223u;
    return ((state >> 9) + 0.5f) / 8388608;
}

__global__ void poisson_regression_chains(float4* trace, const float4* features, const int* counts, int observations,
                                          int draws)
{
    __shared__ double sums[256];
    unsigned state = blockIdx.x * 2654435761u + 1;
    const float stride = rsqrtf((float)observations);
    float4 weights = make_float4(0, 0, 0, 0);
    double log_likelihood = -1e300;
    for (int draw = 0; draw < draws; ++draw) {
        float4 trial = weights;
        trial.x += stride * (2 * uniform(state) - 1), trial.y += stride * (2 * uniform(state) - 1);
        trial.z += stride * (2 * uniform(state) - 1), trial.w += stride * (2 * uniform(state) - 1);
        double sum = 0;
        for (int row = threadIdx.x; row < observations; row += 256) {
            const float4 seen = features[row];
            const float log_rate = trial.x * seen.x + trial.y * seen.y + trial.z * seen.z + trial.w * seen.w;
            sum += counts[row] * log_rate - expf(log_rate);
        }
        sums[threadIdx.x] = sum;
        for (int half = 128; __syncthreads(), half > 0; half /= 2)
            if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
        if (logf(uniform(state)) < sums[0] - log_likelihood)
            weights = trial, log_likelihood = sums[0];
        if (threadIdx.x == 0) trace[(size_t)blockIdx.x * draws + draw] = weights;
        __syncthreads();
    }
}
