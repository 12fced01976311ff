__global__ void queues(double* waits, int customers)
{
    const int item = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned long long state = item * 0x9e3779b97f4a7c15ull + 1;
    double wait = 0, sum = 0;
    for (int customer = 0; customer < customers; ++customer) {
        state = state * 6364136223846793005ull + 1442695040888963407ull;
        const double gap = -log(((state >> 40) + 1) * 0x1p-24), service = 1.8 * (state >> 16 & 0xffff) / 65536;
        wait = fmax(0.0, wait + service - gap);
        sum += wait;
    }
    waits[item] = sum / customers;
}
