__global__ void sparse_product(float* out, const float* entries, const int* columns, const float* dense, int width)
{
    const size_t row = blockIdx.x;
    for (int column = threadIdx.x; column < width; column += blockDim.x) {
        float sum = 0;
        for (int entry = 0; entry < 1024; ++entry)
            sum += entries[row * 1024 + entry] * dense[(size_t)columns[row * 1024 + entry] * width + column];
        out[row * width + column] = sum;
    }
}
