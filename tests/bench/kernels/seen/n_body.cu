__global__ void n_body(float4* forces, const float4* bodies, int n)
{
    extern __shared__ float4 tile[];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const float4 own = bodies[i];
    float3 sum = {0, 0, 0};
    for (int start = 0; start < n; start += blockDim.x) {
        tile[threadIdx.x] = bodies[start + threadIdx.x];
        __syncthreads();
        for (int j = 0; j < blockDim.x; ++j) {
            const float x = tile[j].x - own.x, y = tile[j].y - own.y, z = tile[j].z - own.z;
            const float inverse = rsqrtf(x * x + y * y + z * z + 1e-4f);
            const float pull = tile[j].w * inverse * inverse * inverse;
            sum.x += x * pull, sum.y += y * pull, sum.z += z * pull;
        }
        __syncthreads();
    }
    forces[i] = make_float4(sum.x, sum.y, sum.z, 0);
}
