__global__ void collatz(int* longest, int each)
{
    const unsigned long long item = blockIdx.x * 1ull * blockDim.x + threadIdx.x;
    int most = 0;
    for (int index = 0; index < each; ++index) {
        int hops = 0;
        for (unsigned long long value = item * each + index + 1; value > 1 && hops < 2000; ++hops)
            value = value & 1 ? 3 * value + 1 : value / 2;
        most = max(most, hops);
    }
    longest[item] = most;
}
