__global__ void gravity_probes(float4* pull, const float4* probes, const float4* masses, int bodies, float softening)
{
    __shared__ float4 tile[256];
    const size_t at = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const float4 probe = probes[at];
    float4 total = make_float4(0, 0, 0, 0);
    for (int first = 0; first < bodies; first += 256) {
        tile[threadIdx.x] = masses[first + threadIdx.x];
        __syncthreads();
        for (int other = 0; other < 256; ++other) {
            const float4 body = tile[other];
            const float dx = body.x - probe.x, dy = body.y - probe.y, dz = body.z - probe.z;
            const float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + softening);
            const float strength = body.w * inverse * inverse * inverse;
            total.x += strength * dx;
            total.y += strength * dy;
            total.z += strength * dz;
        }
        __syncthreads();
    }
    pull[at] = total;
}
