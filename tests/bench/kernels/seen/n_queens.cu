// Each thread's index spells the queens of the first five rows, and it searches the other rows.
__global__ void n_queens(unsigned long long* solutions, int board)
{
    unsigned opening = blockIdx.x * blockDim.x + threadIdx.x, columns = 0, left = 0, right = 0;
    const unsigned full = (1u << board) - 1;
    for (int row = 0; row < min(board, 5); ++row, opening /= board) {
        const unsigned queen = 1u << (opening % board);
        if (queen & (columns | left | right))
            return;
        columns |= queen, left = (left | queen) << 1, right = (right | queen) >> 1;
    }
    if (opening != 0)
        return;
    uint4 stack[32];
    unsigned open = full & ~(columns | left | right);
    unsigned long long found = columns == full;
    for (int depth = 0; open != 0 || depth > 0;) {
        if (open == 0) {
            const uint4 saved = stack[--depth];
            columns = saved.x, left = saved.y, right = saved.z, open = saved.w;
        }
        const unsigned queen = open & -open;
        if (open != queen)
            stack[depth++] = make_uint4(columns, left, right, open ^ queen);
        columns |= queen, left = (left | queen) << 1, right = (right | queen) >> 1;
        open = full & ~(columns | left | right);
        found += columns == full;
    }
    atomicAdd(solutions, found);
}
