__global__ void erosion(cudaSurfaceObject_t eroded, cudaTextureObject_t picture, int radius)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float darkest = 1;
    for (int down = -radius; down <= radius; ++down) {
        for (int across = -radius; across <= radius; ++across)
            darkest = fminf(darkest, tex2D<float>(picture, x + across, y + down));
    }
    surf2Dwrite(darkest, eroded, x * sizeof(float), y);
}
