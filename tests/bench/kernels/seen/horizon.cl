__kernel void horizon(__global float* slopes, __global const float* heights, int side, int rays)
{
    const int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int ray = 0; ray < rays; ++ray) {
        const float angle = 6.2832f * ray / rays, across = cos(angle), down = sin(angle);
        float steepest = 0;
        for (int hop = 1; hop < 500; ++hop) {
            const int column = x + 4 * hop * across, row = y + 4 * hop * down;
            if (column < 0 || row < 0 || column >= side || row >= side)
                break;
            steepest = fmax(steepest, (heights[row * side + column] - heights[y * side + x]) / hop);
        }
        sum += steepest;
    }
    slopes[y * side + x] = sum / rays;
}
