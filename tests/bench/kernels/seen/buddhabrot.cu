__device__ float next_coordinate(unsigned long long& state)
{
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    return (state >> 40) / 4194304.0f - 2;
}

__device__ float2 advance(float2 z, float2 c)
{
    return make_float2(z.x * z.x - z.y * z.y + c.x, 2 * z.x * z.y + c.y);
}

__global__ void buddhabrot(unsigned* visits, int side, int samples, int limit)
{
    unsigned long long state = (blockIdx.x * 1ull * blockDim.x + threadIdx.x + 1) * 0x9e3779b97f4a7c15ull;
    for (int sample = 0; sample < samples; ++sample) {
        float2 c;
        c.x = next_coordinate(state);
        c.y = next_coordinate(state);
        float2 z = c;
        int length = 0;
        for (; length < limit && z.x * z.x + z.y * z.y < 4; ++length)
            z = advance(z, c);
        if (length == limit)
            continue;
        z = c;
        for (int hop = 0; hop < length; ++hop) {
            const int x = (z.x + 2) / 4 * side, y = (z.y + 2) / 4 * side;
            if (x >= 0 && x < side && y >= 0 && y < side)
                atomicAdd(&visits[y * side + x], 1);
            z = advance(z, c);
        }
    }
}
