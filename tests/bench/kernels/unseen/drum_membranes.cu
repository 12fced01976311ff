__global__ void drum_membranes(float* heights, const float* tensions, int steps)
{
    __shared__ float skin[32][32];
    const int x = threadIdx.x, y = threadIdx.y;
    const size_t at = (size_t)blockIdx.x * 1024 + y * 32 + x;
    const bool inside = x > 0 && x < 31 && y > 0 && y < 31;
    const float tension = tensions[blockIdx.x];
    float height = inside ? heights[at] : 0, speed = 0;
    for (int step = 0; step < steps; ++step) {
        skin[y][x] = height;
        __syncthreads();
        if (inside) {
            speed += tension * (skin[y - 1][x] + skin[y + 1][x] + skin[y][x - 1] + skin[y][x + 1] - 4 * height);
            height += speed;
        }
        __syncthreads();
    }
    heights[at] = height;
}
