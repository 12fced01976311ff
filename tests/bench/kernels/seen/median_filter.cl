__kernel void median_filter(__global ushort* filtered, __global const ushort* scan, int width, int height, int radius)
{
    const int x = get_global_id(0), y = get_global_id(1), middle = (2 * radius + 1) * (2 * radius + 1) / 2;
    int median = 0;
    for (int bit = 1 << 15; bit > 0; bit >>= 1) {
        int below = 0;
        for (int down = -radius; down <= radius; ++down) {
            __global const ushort* row = scan + (size_t)clamp(y + down, 0, height - 1) * width;
            for (int across = -radius; across <= radius; ++across)
                below += row[clamp(x + across, 0, width - 1)] < (median | bit);
        }
        if (below <= middle)
            median |= bit;
    }
    filtered[(size_t)y * width + x] = median;
}
