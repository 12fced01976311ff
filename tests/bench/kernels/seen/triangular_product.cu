__global__ void triangular_product(float* product, const float* lower, const float* dense, int n)
{
    const size_t column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (size_t inner = 0; inner <= row; ++inner)
        sum += lower[row * n + inner] * dense[inner * n + column];
    product[row * n + column] = sum;
}
