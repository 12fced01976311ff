__global__ void block_motion(unsigned long long* motion, const unsigned char* video, int width, int height, int reach)
{
    __shared__ unsigned char patch[16][16];
    __shared__ unsigned long long best;
    const int left = blockIdx.x * 16, top = blockIdx.y * 16, thread = threadIdx.y * 16 + threadIdx.x, span = 2 * reach + 1;
    const unsigned char* before = video + (size_t)blockIdx.z * width * height;
    const unsigned char* after = before + (size_t)width * height;
    patch[threadIdx.y][threadIdx.x] = after[(top + threadIdx.y) * width + left + threadIdx.x];
    if (thread == 0)
        best = ~0ull;
    __syncthreads();
    unsigned long long mine = ~0ull;
    for (int shift = thread; shift < span * span; shift += 256) {
        const int x = left + shift % span - reach, y = top + shift / span - reach;
        if (x < 0 || y < 0 || x + 16 > width || y + 16 > height)
            continue;
        unsigned difference = 0;
        for (int row = 0; row < 16; ++row) {
            for (int column = 0; column < 16; ++column)
                difference += abs(patch[row][column] - before[(y + row) * width + x + column]);
        }
        mine = min(mine, (unsigned long long)difference << 32 | shift);
    }
    atomicMin(&best, mine);
    __syncthreads();
    if (thread == 0)
        motion[((size_t)blockIdx.z * (height / 16) + blockIdx.y) * (width / 16) + blockIdx.x] = best;
}
