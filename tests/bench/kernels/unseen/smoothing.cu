__global__ void smoothing(float* heights, const float4* probes, int side, int count)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0, weights = 0;
    for (int index = 0; index < count; ++index) {
        const float4 probe = probes[index];
        const float across = probe.x - (float)x / side, down = probe.y - (float)y / side;
        const float square = across * across + down * down;
        if (square < 0.1f) {
            const float weight = powf(square + 1e-6f, -1.5f);
            sum += weight * probe.z;
            weights += weight;
        }
    }
    heights[y * side + x] = sum / weights;
}
