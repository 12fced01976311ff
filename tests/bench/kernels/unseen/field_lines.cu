__global__ void field_lines(float4* field, const float4* wire, int n)
{
    const int item = blockIdx.x * blockDim.x + threadIdx.x;
    if (item >= n)
        return;
    const float4 here = wire[item];
    float3 sum = {0, 0, 0};
    for (int piece = 0; piece + 1 < n; ++piece) {
        const float4 from = wire[piece], to = wire[piece + 1];
        const float x = here.x - from.x, y = here.y - from.y, z = here.z - from.z;
        const float scale = 1 / powf(x * x + y * y + z * z + 0.01f, 1.5f);
        sum.x += scale * ((to.y - from.y) * z - (to.z - from.z) * y);
        sum.y += scale * ((to.z - from.z) * x - (to.x - from.x) * z);
        sum.z += scale * ((to.x - from.x) * y - (to.y - from.y) * x);
    }
    field[item] = make_float4(sum.x, sum.y, sum.z, 0);
}
