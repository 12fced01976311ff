__global__ void template_match(int* scores, const unsigned char* picture, const unsigned char* patch, int side, int width)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int score = 0;
    for (int row = 0; row < width; ++row) {
        for (int column = 0; column < width; ++column)
            score += abs(picture[(y + row) * (side + width) + x + column] - patch[row * width + column]);
    }
    scores[y * side + x] = score;
}
