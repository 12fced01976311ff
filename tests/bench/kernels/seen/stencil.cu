__global__ void stencil(float* next, const float* now, int n)
{
    const size_t x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x > 0 && y > 0 && x + 1 < n && y + 1 < n)
        next[y * n + x] = 0.25f * (now[y * n + x - 1] + now[y * n + x + 1] + now[(y - 1) * n + x] + now[(y + 1) * n + x]);
}
