float noiseAt(float3 place)
{
    const uint3 cell = convert_uint3(place);
    const uint mixed = (cell.x * 73856093 ^ cell.y * 19349663 ^ cell.z * 83492791) * 2654435761u;
    return (mixed >> 8) * 0x1p-24f;
}

__kernel void clouds(__global float* picture, int side, int steps)
{
    const int x = get_global_id(0), y = get_global_id(1);
    float clear = 1;
    for (int step = 0; step < steps && clear > 0.01f; ++step) {
        const float3 place = (float3)((float)x / side, (float)y / side, (float)step / steps);
        float density = 0;
        for (int octave = 4; octave <= 64; octave *= 2)
            density += 2 * noiseAt(place * octave) / octave;
        clear *= native_exp(-20 * place.y * density / steps);
    }
    picture[y * side + x] = clear;
}
