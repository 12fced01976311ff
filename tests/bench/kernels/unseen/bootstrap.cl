__kernel void bootstrap(__global float* means, __global const float* observations, uint size, int draws)
{
    uint state = get_global_id(0) * 2654435761u + 1;
    float sum = 0;
    for (int draw = 0; draw < draws; ++draw) {
        state = state * 1664525 + 1013904223;
        sum += observations[mul_hi(state, size)];
    }
    means[get_global_id(0)] = sum / draws;
}
