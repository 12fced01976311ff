__kernel void key_stretching(__global uint2* digests, __global const uint4* passwords, int repeats, int cycles, uint salt)
{
    const size_t at = get_global_id(0);
    const uint4 key = passwords[at];
    uint left = salt, right = 0;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        uint sum = 0;
        right ^= repeat;
        for (int cycle = 0; cycle < cycles; ++cycle) {
            sum += 0x9e3779b9u;
            left += ((right << 4) + key.x) ^ (right + sum) ^ ((right >> 5) + key.y);
            right += ((left << 4) + key.z) ^ (left + sum) ^ ((left >> 5) + key.w);
        }
    }
    digests[at] = (uint2)(left, right);
}
