__kernel void inversions(__global int* counts, __global const float* values, int n)
{
    const int own = get_global_id(0);
    int count = 0;
    for (int later = own + 1; later < n; ++later)
        count += values[later] < values[own];
    counts[own] = count;
}
