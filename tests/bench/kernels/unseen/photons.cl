float nextRandom(uint* state)
{
    *state = *state * 1664525 + 1013904223;
    return (*state >> 8) * 0x1p-24f + 0x1p-25f;
}

__kernel void photons(__global float* reflected, int each)
{
    uint state = get_global_id(0) * 2654435761u;
    float sum = 0;
    for (int photon = 0; photon < each; ++photon) {
        float depth = 0, heading = 1, weight = 1;
        do {
            depth -= heading * native_log(nextRandom(&state));
            heading = 2 * nextRandom(&state) - 1;
            weight *= 0.95f;
        } while (depth > 0 && weight > 0.001f);
        sum += depth <= 0 ? weight : 0;
    }
    reflected[get_global_id(0)] = sum / each;
}
