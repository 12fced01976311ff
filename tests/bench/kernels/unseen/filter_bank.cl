__kernel void filter_bank(__global float* filtered, __global const float* sound, __global const float* shape, int taps)
{
    const size_t at = get_global_id(0);
    float sum = 0;
    for (int tap = 0; tap < taps; ++tap)
        sum += shape[tap] * sound[at + tap];
    filtered[at] = sum;
}
