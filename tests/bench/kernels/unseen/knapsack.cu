__global__ void knapsack(int* best, const int2* goods, int subsets)
{
    const int item = blockIdx.x * blockDim.x + threadIdx.x;
    int most = 0;
    for (int low = 0; low < subsets; ++low) {
        int weight = 0, worth = 0;
        for (unsigned long long bits = (unsigned long long)item << 24 | low; bits != 0; bits &= bits - 1) {
            const int2 good = goods[__ffsll(bits) - 1];
            weight += good.x, worth += good.y;
        }
        most = weight <= 900 ? max(most, worth) : most;
    }
    best[item] = most;
}
