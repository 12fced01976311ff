__kernel void shortest_paths(__global float* next, __global const float* now, int n)
{
    const size_t to = get_global_id(0), from = get_global_id(1);
    float best = now[from * n + to];
    for (int by = 0; by < n; ++by)
        best = fmin(best, now[from * n + by] + now[(size_t)by * n + to]);
    next[from * n + to] = best;
}
