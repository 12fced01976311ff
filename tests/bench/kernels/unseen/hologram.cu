__global__ void hologram(float2* field, const float4* sources, int side, int count)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float2 sum = {0, 0};
    for (int index = 0; index < count; ++index) {
        const float4 source = sources[index];
        const float reach = norm3df(source.x - (float)x / side, source.y - (float)y / side, 1 + source.z);
        float sine, cosine;
        sincospif(4000 * reach, &sine, &cosine);
        sum.x += source.w * cosine / reach;
        sum.y += source.w * sine / reach;
    }
    field[y * side + x] = sum;
}
