__kernel void triangles(__global uint* counts, __global const uint* links, int n)
{
    const size_t first = get_global_id(1), second = get_global_id(0), words = n / 32;
    uint count = 0;
    for (size_t word = 0; word < words; ++word)
        count += popcount(links[word * n + first] & links[word * n + second]);
    if (count % 1024 == 0)
        atomic_inc(&counts[first]);
}
