__kernel void itemset_support(__global uint* support, __global const uint* baskets, __global const uint* itemsets, int items, int words)
{
    __local uint partial[128];
    const size_t candidate = get_group_id(0);
    const int lane = get_local_id(0);
    __global const uint* first = baskets + (size_t)(itemsets[3 * candidate] % items) * words;
    __global const uint* second = baskets + (size_t)(itemsets[3 * candidate + 1] % items) * words;
    __global const uint* third = baskets + (size_t)(itemsets[3 * candidate + 2] % items) * words;
    uint together = 0;
    for (int word = lane; word < words; word += 128)
        together += popcount(first[word] & second[word] & third[word]);
    partial[lane] = together;
    for (int stride = 64; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < stride)
            partial[lane] += partial[lane + stride];
    }
    if (lane == 0)
        support[candidate] = partial[0];
}
