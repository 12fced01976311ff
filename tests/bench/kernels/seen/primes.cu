__global__ void primes(unsigned* count, unsigned n)
{
    const unsigned number = blockIdx.x * blockDim.x + threadIdx.x;
    if (number >= n)
        return;
    const unsigned odd = 2 * number + 3;
    for (unsigned divisor = 3; divisor * divisor <= odd; divisor += 2) {
        if (odd % divisor == 0)
            return;
    }
    atomicAdd(count, 1);
}
