// Each point meets only those after it, so cost falls along the range.
__global__ void pair_histogram(unsigned long long* bins, const float2* points, int n)
{
    __shared__ unsigned own[256];
    own[threadIdx.x] = 0;
    __syncthreads();
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int j = i + 1; j < n; ++j)
        atomicAdd(&own[(int)(180 * hypotf(points[i].x - points[j].x, points[i].y - points[j].y))], 1);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}
