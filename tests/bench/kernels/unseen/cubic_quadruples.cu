// Searches for a^3 + b^3 + c^3 = d^3 with a <= b <= c <= bound, and keeps as many solutions as fit.
__global__ void cubic_quadruples(int4* solutions, unsigned* found, int capacity, int bound)
{
    const long long a = blockIdx.x * blockDim.x + threadIdx.x + 1, b = blockIdx.y * blockDim.y + threadIdx.y + 1;
    if (a > b || b > bound)
        return;
    const long long first_two = a * a * a + b * b * b;
    long long d = (long long)cbrt((double)(first_two + b * b * b));
    for (long long c = b; c <= bound; ++c) {
        const long long sum = first_two + c * c * c;
        while (d * d * d < sum)
            ++d;
        if (d * d * d == sum) {
            const unsigned slot = atomicAdd(found, 1u);
            if (slot < capacity)
                solutions[slot] = make_int4(a, b, c, d);
        }
    }
}
