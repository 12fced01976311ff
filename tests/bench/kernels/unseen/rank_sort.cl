__kernel void rank_sort(__global int* sorted, __global const int* keys, __local int* tile, int n)
{
    const int item = get_global_id(0), own = keys[item];
    int rank = 0;
    for (int start = 0; start < n; start += 128) {
        tile[get_local_id(0)] = keys[start + get_local_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int at = 0; at < 128; ++at)
            rank += tile[at] < own || (tile[at] == own && start + at < item);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    sorted[rank] = own;
}
