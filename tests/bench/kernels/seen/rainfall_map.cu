__global__ void rainfall_map(float* map, const float3* gauges, int width, int height, int stations, float power)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    const float east = (x + 0.5f) / width, north = (y + 0.5f) / height;
    float rain = 0, weights = 0;
    for (int station = 0; station < stations; ++station) {
        const float3 gauge = gauges[station];
        const float across = gauge.x - east, up = gauge.y - north;
        const float weight = 1 / powf(sqrtf(across * across + up * up) + 1e-4f, power);
        rain += weight * gauge.z;
        weights += weight;
    }
    map[(size_t)y * width + x] = rain / weights;
}
