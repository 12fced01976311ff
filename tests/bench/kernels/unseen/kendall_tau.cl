__kernel void kendall_tau(__global long* concordance, __global const float* first, __global const float* second)
{
    __local long partial[128];
    const int at = get_global_id(0), lane = get_local_id(0);
    const float x = first[at], y = second[at];
    int balance = 0;
    for (int other = 0; other < at; ++other) {
        const float agreement = (first[other] - x) * (second[other] - y);
        balance += (agreement > 0) - (agreement < 0);
    }
    partial[lane] = balance;
    for (int stride = 64; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < stride)
            partial[lane] += partial[lane + stride];
    }
    if (lane == 0)
        concordance[get_group_id(0)] = partial[0];
}
