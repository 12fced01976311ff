__kernel void density_estimate(__global float* density, __global const float2* queries, __global const float2* observed, int samples, float bandwidth)
{
    const size_t at = get_global_id(0);
    const float2 query = queries[at];
    const float falloff = -0.5f / (bandwidth * bandwidth);
    float total = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const float2 gap = observed[sample] - query;
        total += exp(falloff * dot(gap, gap));
    }
    density[at] = total / (2 * M_PI_F * bandwidth * bandwidth * samples);
}
