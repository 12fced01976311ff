__kernel void fourier(__global float2* spectrum, __global const float* signal, uint n)
{
    const uint k = get_global_id(0);
    float2 sum = 0;
    for (uint t = 0; t < n; ++t) {
        const float turn = (k * t & 0xffff) / 32768.0f;
        sum += signal[t] * (float2)(cospi(turn), -sinpi(turn));
    }
    spectrum[k] = sum;
}
