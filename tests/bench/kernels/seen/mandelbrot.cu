__global__ void mandelbrot(int* image, int side, int iterations)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    const double cr = 3.0 * x / side - 2, ci = 3.0 * y / side - 1.5;
    double r = 0, m = 0;
    int i = 0;
    for (; i < iterations && r * r + m * m < 4; ++i) {
        const double next = r * r - m * m + cr;
        m = 2 * r * m + ci;
        r = next;
    }
    image[(size_t)y * side + x] = i;
}
