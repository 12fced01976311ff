// Carries floating debris through a periodic map of currents by the midpoint rule, until it runs aground.
size_t cell_at(int x, int y, int side)
{
    return (size_t)((y % side + side) % side) * side + (x % side + side) % side;
}

float2 current_at(__global const float2* currents, float2 place, int side)
{
    const float2 corner = floor(place), part = place - corner;
    const int x = corner.x, y = corner.y;
    const float2 south = mix(currents[cell_at(x, y, side)], currents[cell_at(x + 1, y, side)], part.x);
    const float2 north = mix(currents[cell_at(x, y + 1, side)], currents[cell_at(x + 1, y + 1, side)], part.x);
    return mix(south, north, part.y);
}

__kernel void ocean_drifters(__global float2* ends, __global int* hours_afloat, __global const float2* starts,
                             __global const float2* currents, __global const float* depths, int side, int hours)
{
    const size_t drifter = get_global_id(0);
    const float2 wind_drift = (float2)(0.5f, 0.1f);
    float2 place = starts[drifter] * (float)side;
    int hour = 0;
    for (; hour < hours && depths[cell_at(floor(place.x), floor(place.y), side)] > 0; ++hour) {
        const float2 halfway = place + 0.5f * (current_at(currents, place, side) + wind_drift);
        place += current_at(currents, halfway, side) + wind_drift;
    }
    ends[drifter] = place;
    hours_afloat[drifter] = hour;
}
