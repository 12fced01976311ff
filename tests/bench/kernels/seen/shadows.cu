__global__ void shadows(float* light, const float4* spheres, int side, int count)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    const float across = 1.6f * x / side - 0.3f, down = 1.6f * y / side - 0.3f;
    float lit = 1;
    for (int index = 0; index < count && lit > 0.01f; ++index) {
        const float4 sphere = spheres[index];
        const float gapX = sphere.x + 0.1f * sphere.z - across, gapY = sphere.y - down;
        if (gapX * gapX + gapY * gapY < 0.0004f * sphere.w)
            lit *= 0.5f;
    }
    light[y * side + x] = lit;
}
