// Each work-item streams all n 256-bit fingerprints for the nearest to its own.
__kernel void hash_search(__global int* nearest, __global const uint4* queries, __global const uint4* table, int n) {
    int i = get_global_id(0), best = 257;
    uint4 lo = queries[2 * i], hi = queries[2 * i + 1];
    for (size_t j = 0; j < n; j++) {
        uint4 bits = popcount(lo ^ table[2 * j]) + popcount(hi ^ table[2 * j + 1]);
        best = min(best, (int)(bits.x + bits.y + bits.z + bits.w));
    }
    nearest[i] = best;
}
