__global__ void histogram(unsigned* bins, const float* values, size_t n)
{
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(&bins[(int)(values[i] * 64)], 1);
}
