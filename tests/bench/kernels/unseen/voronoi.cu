__global__ void voronoi(int* owners, const float2* sites, int side, int count)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float best = 1e30f;
    int owner = 0;
    for (int site = 0; site < count; ++site) {
        const float gap = hypotf(sites[site].x * side - x, sites[site].y * side - y);
        if (gap < best)
            best = gap, owner = site;
    }
    owners[y * side + x] = owner;
}
