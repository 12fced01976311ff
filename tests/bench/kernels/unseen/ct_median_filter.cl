// The median of a cube around each voxel of a 12-bit scan, found one bit at a time.
__kernel void ct_median_filter(__global ushort* filtered, __global const ushort* scan, int side, int slices, int radius)
{
    const int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    const int left = max(x - radius, 0), right = min(x + radius, side - 1);
    const int top = max(y - radius, 0), bottom = min(y + radius, side - 1);
    const int front = max(z - radius, 0), back = min(z + radius, slices - 1);
    const int middle = (right - left + 1) * (bottom - top + 1) * (back - front + 1) / 2;
    int median = 0;
    for (int bit = 2048; bit > 0; bit /= 2) {
        int below = 0;
        for (int slice = front; slice <= back; ++slice)
            for (int row = top; row <= bottom; ++row)
                for (int column = left; column <= right; ++column)
                    below += scan[((size_t)slice * side + row) * side + column] < median + bit;
        if (below <= middle)
            median += bit;
    }
    filtered[((size_t)z * side + y) * side + x] = median;
}
