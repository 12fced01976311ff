// 16,384 taps spread evenly round a circular signal, read with a stride of eight.
#define TAPS 16384
__kernel void comb_filter(__global float* out, __global const float* signal, __global const float* taps, int n) {
    size_t i = get_global_id(0), length = (size_t)n * 8, at = i * 8, gap = length / TAPS + 1;
    float sum = 0;
    for (int t = 0; t < TAPS; t++) {
        sum += taps[t] * signal[at];
        at += gap;
        if (at >= length) at -= length;
    }
    out[i] = sum;
}
