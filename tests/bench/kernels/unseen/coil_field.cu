__global__ void coil_field(float3* field, const float3* points, const float4* wire, int segments)
{
    const size_t at = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const float3 point = points[at];
    float3 total = make_float3(0, 0, 0);
    for (int segment = 0; segment < segments; ++segment) {
        const float4 from = wire[segment], to = wire[segment + 1];
        const float lx = to.x - from.x, ly = to.y - from.y, lz = to.z - from.z;
        const float rx = point.x - from.x, ry = point.y - from.y, rz = point.z - from.z;
        const float inverse = rsqrtf(rx * rx + ry * ry + rz * rz + 1e-6f);
        const float strength = from.w * inverse * inverse * inverse;
        total.x += strength * (ly * rz - lz * ry);
        total.y += strength * (lz * rx - lx * rz);
        total.z += strength * (lx * ry - ly * rx);
    }
    field[at] = total;
}
