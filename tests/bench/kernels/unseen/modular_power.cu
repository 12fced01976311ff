__global__ void modular_power(unsigned* witnesses, int bases)
{
    const unsigned item = blockIdx.x * blockDim.x + threadIdx.x, odd = 2 * item + 1000000001;
    unsigned count = 0;
    for (int base = 2; base < bases + 2; ++base) {
        unsigned long long result = 1, square = base;
        for (unsigned bits = odd - 1; bits != 0; bits /= 2, square = square * square % odd)
            result = bits & 1 ? result * square % odd : result;
        count += result != 1;
    }
    witnesses[item] = count;
}
