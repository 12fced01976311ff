extern "C" __global__ void monte_carlo(float* payoffs, int steps)
{
    const unsigned path = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned state = path * 747796405u + 1;
    float price = 100;
    for (int step = 0; step < steps; ++step) {
        state = state * 1664525u + 1013904223u;
        const float u = (state >> 8) * (1.0f / (1 << 24)) + 1.0f / (1 << 25);
        state = state * 1664525u + 1013904223u;
        price *= expf(0.01f * sqrtf(-2 * logf(u)) * cospif((state >> 8) * (1.0f / (1 << 23))));
    }
    payoffs[path] = fmaxf(price - 100, 0);
}
