__global__ void template_match(float* scores, const float* image, const float* pattern, int width, int patch)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float product = 0, energy = 1e-6f;
    for (int row = 0; row < patch; ++row) {
        const float* line = image + (size_t)(y + row) * (width + patch) + x;
        for (int column = 0; column < patch; ++column) {
            const float pixel = line[column];
            product += pixel * pattern[row * patch + column];
            energy += pixel * pixel;
        }
    }
    scores[(size_t)y * width + x] = product * rsqrtf(energy);
}
