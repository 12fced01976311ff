__global__ void density(double* grid, const double2* points, int count)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    double sum = 0;
    for (int index = 0; index < count; ++index) {
        const double across = points[index].x - x / 1024.0, down = points[index].y - y / 1024.0;
        sum += exp(-200 * (across * across + down * down));
    }
    grid[y * 1024 + x] = sum / count;
}
