__kernel void bessel_integrals(__global float* values, __global const float* inputs, long intervals, int order)
{
    __local float partial[256];
    const int lane = get_local_id(0);
    const float input = inputs[get_group_id(0)], width = M_PI_F / intervals;
    float total = 0;
    for (long interval = lane; interval < intervals; interval += 256) {
        const float angle = (interval + 0.5f) * width;
        total += cos(order * angle - input * sin(angle));
    }
    partial[lane] = total;
    for (int stride = 128; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < stride)
            partial[lane] += partial[lane + stride];
    }
    if (lane == 0)
        values[get_group_id(0)] = partial[0] / intervals;
}
