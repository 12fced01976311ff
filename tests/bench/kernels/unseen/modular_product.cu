__global__ void modular_product(unsigned* product, const unsigned* left, const unsigned* right, int side, unsigned modulus)
{
    const size_t column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= side || row >= side)
        return;
    unsigned long long total = 0;
    for (int inner = 0; inner < side; ++inner)
        total = (total + (unsigned long long)left[row * side + inner] * right[(size_t)inner * side + column]) % modulus;
    product[row * side + column] = total;
}
