__global__ void polynomials(unsigned* product, const unsigned* first, const unsigned* second, int n)
{
    const int power = blockIdx.x * blockDim.x + threadIdx.x;
    if (power >= 2 * n - 1)
        return;
    unsigned long long sum = 0;
    for (int term = max(0, power - n + 1); term <= min(power, n - 1); ++term)
        sum += (unsigned long long)first[term] * second[power - term];
    product[power] = sum % 998244353;
}
