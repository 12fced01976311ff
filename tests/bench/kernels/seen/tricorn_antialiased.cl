float next_fraction(uint* state)
{
    *state = *state * 1664525u + 1013904223u;
    return (*state >> 8) / 16777216.0f;
}

__kernel void tricorn_antialiased(__global float* image, int side, int limit, int samples)
{
    const int column = get_global_id(0), row = get_global_id(1);
    uint state = (uint)(row * side + column) * 2654435761u;
    float shade = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const float real = 4 * (column + next_fraction(&state)) / side - 2.2f;
        const float imaginary = 4 * (row + next_fraction(&state)) / side - 2;
        float2 z = (float2)(0, 0);
        int count = 0;
        for (; count < limit && dot(z, z) < 4; ++count)
            z = (float2)(z.x * z.x - z.y * z.y + real, imaginary - 2 * z.x * z.y);
        shade += sqrt((float)count / limit);
    }
    image[row * side + column] = shade / samples;
}
