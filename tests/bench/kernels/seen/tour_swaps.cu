__device__ float leg(float2 from, float2 to)
{
    return sqrtf((from.x - to.x) * (from.x - to.x) + (from.y - to.y) * (from.y - to.y));
}

__global__ void tour_swaps(float* savings, int* partners, const float2* tour, int cities)
{
    const int first = blockIdx.x * blockDim.x + threadIdx.x;
    if (first >= cities - 1)
        return;
    const float2 start = tour[first], next = tour[first + 1];
    float most = 0;
    int partner = -1;
    for (int second = first + 2; second < cities - 1; ++second) {
        const float saving = leg(start, next) + leg(tour[second], tour[second + 1]) - leg(start, tour[second]) - leg(next, tour[second + 1]);
        if (saving > most) {
            most = saving;
            partner = second;
        }
    }
    savings[first] = most;
    partners[first] = partner;
}
