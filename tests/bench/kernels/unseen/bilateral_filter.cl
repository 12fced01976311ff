__kernel void bilateral_filter(__global float* smooth, __global const float* image, int width, int height, int radius, float spatial, float tonal)
{
    const int x = get_global_id(0), y = get_global_id(1);
    const float centre = image[(size_t)y * width + x];
    float total = 0, weights = 0;
    for (int dy = -radius; dy <= radius; ++dy) {
        __global const float* line = image + (size_t)clamp(y + dy, 0, height - 1) * width;
        for (int dx = -radius; dx <= radius; ++dx) {
            const float pixel = line[clamp(x + dx, 0, width - 1)];
            const float weight = exp(-spatial * (dx * dx + dy * dy) - tonal * (pixel - centre) * (pixel - centre));
            total += weight * pixel;
            weights += weight;
        }
    }
    smooth[(size_t)y * width + x] = total / weights;
}
