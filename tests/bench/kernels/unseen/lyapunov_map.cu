__global__ void lyapunov_map(float* exponents, int width, int height, int iterations, unsigned rhythm)
{
    const int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    const float first = 2.5f + 1.49f * column / width, second = 2.5f + 1.49f * row / height;
    float population = 0.4f, total = 0;
    for (int iteration = 0; iteration < iterations; ++iteration) {
        const float rate = rhythm >> (iteration & 7) & 1 ? first : second;
        population = rate * population * (1 - population);
        total += logf(fabsf(rate * (1 - 2 * population)) + 1e-12f);
    }
    exponents[(size_t)row * width + column] = total / iterations;
}
