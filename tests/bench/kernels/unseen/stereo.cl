__kernel void stereo(__global int* shifts, __global const float* left, __global const float* right, int width, int reach)
{
    const int at = get_global_id(1) * (width + 1024) + get_global_id(0);
    float best = INFINITY;
    for (int shift = 0; shift < reach; ++shift) {
        float cost = 0;
        for (int near = 0; near < 225; ++near) {
            const int place = at + near / 15 * (width + 1024) + near % 15;
            cost += fabs(left[place] - right[place + shift]);
        }
        if (cost < best)
            best = cost, shifts[at] = shift;
    }
}
