// A disc blur that widens away from the row in focus, and gives bright pixels more weight.
__kernel void tilt_shift_bokeh(__global uchar4* blurred, __global const uchar4* photo, int width, int height,
                               float focus, float aperture)
{
    const int x = get_global_id(0), y = get_global_id(1);
    const int radius = aperture * fabs((y + 0.5f) / height - focus);
    float4 total = 0;
    float weights = 0;
    for (int row = max(y - radius, 0); row <= min(y + radius, height - 1); ++row) {
        const int reach = sqrt((float)(radius * radius - (row - y) * (row - y)));
        for (int column = max(x - reach, 0); column <= min(x + reach, width - 1); ++column) {
            const float4 colour = convert_float4(photo[(size_t)row * width + column]);
            const float brightness = dot(colour.xyz, (float3)(0.299f, 0.587f, 0.114f)) / 255;
            const float weight = 1 + 8 * brightness * brightness;
            total += weight * colour;
            weights += weight;
        }
    }
    blurred[(size_t)y * width + x] = convert_uchar4_sat_rte(total / weights);
}
