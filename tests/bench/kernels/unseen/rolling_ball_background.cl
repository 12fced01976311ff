// Erodes a micrograph with a ball, which is the first half of estimating its uneven background.
__kernel void rolling_ball_background(__global float* background, __global const ushort* micrograph, int width,
                                      int height, int radius)
{
    const int x = get_global_id(0), y = get_global_id(1);
    float lowest = INFINITY;
    for (int row = max(y - radius, 0); row <= min(y + radius, height - 1); ++row) {
        for (int column = max(x - radius, 0); column <= min(x + radius, width - 1); ++column) {
            const int squared_rise = radius * radius - (row - y) * (row - y) - (column - x) * (column - x);
            if (squared_rise >= 0)
                lowest = fmin(lowest, micrograph[(size_t)row * width + column] - sqrt((float)squared_rise));
        }
    }
    background[(size_t)y * width + x] = lowest + radius;
}
