__global__ void volume_render(float* picture, cudaTextureObject_t volume, int side, int samples)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    const float across = 2.0f * x / side - 1, down = 2.0f * y / side - 1;
    const float half = sqrtf(fmaxf(0, 1 - across * across - down * down));
    float light = 0;
    for (int sample = (int)(-half * samples); sample < half * samples; ++sample)
        light = 0.999f * light + tex3D<float>(volume, 128 + 127 * across, 128 + 127 * down, 128 + 127.0f * sample / samples);
    picture[y * side + x] = light;
}
