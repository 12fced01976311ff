__global__ void coprimes(int* counts, int others)
{
    const unsigned number = blockIdx.x * blockDim.x + threadIdx.x;
    int count = 0;
    for (int other = 1; other <= others; ++other) {
        unsigned a = number + 1, b = other * 7919u;
        while (b != 0) {
            const unsigned rest = a % b;
            a = b, b = rest;
        }
        count += a == 1;
    }
    counts[number] = count;
}
