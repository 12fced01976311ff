__kernel void galton_board(__global uint* bins, int rows, int balls, float bias)
{
    __global uint* tally = bins + get_group_id(0) * (rows + 1);
    uint state = (uint)get_global_id(0) * 2654435761u | 1;
    for (int ball = 0; ball < balls; ++ball) {
        int bin = 0;
        for (int row = 0; row < rows; ++row) {
            state ^= state << 13;
            state ^= state >> 17;
            state ^= state << 5;
            bin += (state >> 8) / 16777216.0f < bias;
        }
        atomic_inc(&tally[bin]);
    }
}
