__global__ void column_insertion_sort(float* sorted, const float* table, int columns, int length)
{
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (column >= columns)
        return;
    for (int row = 0; row < length; ++row) {
        const float value = table[(size_t)row * columns + column];
        int place = row;
        for (; place > 0; --place) {
            const float above = sorted[(size_t)(place - 1) * columns + column];
            if (above <= value)
                break;
            sorted[(size_t)place * columns + column] = above;
        }
        sorted[(size_t)place * columns + column] = value;
    }
}
