// One block of 256 threads prices a pool over paths of the interest rate. Borrowers prepay when rates fall.
__device__ double uniform(unsigned long long& state)
{
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    return ((state >> 12) + 0.5) / 4503599627370496.0;
}

__global__ void mortgage_pools(double* prices, const double* coupons, const int* terms, int paths)
{
    __shared__ double values[256];
    const int pool = blockIdx.x, lane = threadIdx.x;
    const double coupon = coupons[pool] / 12;
    unsigned long long state = (pool * 256ull + lane + 1) * 0x9E3779B97F4A7C15ull;
    double value = 0;
    for (int path = lane; path < paths; path += 256) {
        double rate = 0.04, balance = 1, discount = 1;
        for (int months_left = terms[pool]; months_left > 0 && balance > 1e-4; --months_left) {
            const double radius = sqrt(-2 * log(uniform(state))), shock = radius * cospi(2 * uniform(state));
            rate += 0.01 * (0.04 - rate) + 0.003 * shock;
            discount *= exp(-rate / 12);
            const double payment = balance * coupon / (1 - pow(1 + coupon, (double)-months_left));
            balance += balance * coupon - payment;
            const double prepaid = balance * (0.018 + 0.01 * atan(100 * (12 * coupon - rate - 0.02)));
            balance -= prepaid;
            value += discount * (payment + prepaid);
        }
    }
    values[lane] = value;
    for (int half = 128; half > 0; half /= 2) {
        __syncthreads();
        if (lane < half) values[lane] += values[lane + half];
    }
    if (lane == 0) prices[pool] = values[0] / paths;
}
