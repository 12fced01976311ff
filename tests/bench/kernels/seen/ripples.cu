__global__ void ripples(float* strings, int ticks)
{
    __shared__ float heights[514];
    const int own = threadIdx.x + 1, item = blockIdx.x * blockDim.x + threadIdx.x;
    float height = strings[item], speed = 0;
    heights[0] = heights[513] = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        heights[own] = height;
        __syncthreads();
        speed += 0.25f * (heights[own - 1] - 2 * height + heights[own + 1]);
        height += speed;
        __syncthreads();
    }
    strings[item] = height;
}
