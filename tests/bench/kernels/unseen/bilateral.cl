__kernel void bilateral(__global float* smooth, __global const float* picture, int radius)
{
    const int x = get_global_id(0), y = get_global_id(1);
    const float own = picture[y * 4096 + x];
    float sum = 0, weights = 0;
    for (int row = max(0, y - radius); row <= min(2159, y + radius); ++row) {
        for (int column = max(0, x - radius); column <= min(4095, x + radius); ++column) {
            const float other = picture[row * 4096 + column], weight = native_exp(-9 * (other - own) * (other - own));
            sum += weight * other;
            weights += weight;
        }
    }
    smooth[y * 4096 + x] = sum / weights;
}
