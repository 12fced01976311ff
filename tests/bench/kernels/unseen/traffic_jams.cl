// The Nagel-Schreckenberg model. Each group is a ring road with 128 cars, and is at least 128 cells long.
__kernel void traffic_jams(__global float* mean_speeds, __global const int* road_lengths, int ticks, float dawdling)
{
    __local int places[128];
    const int car = get_local_id(0), road_length = road_lengths[get_group_id(0)];
    uint state = (uint)get_global_id(0) * 2654435761u + 1;
    int place = car * road_length / 128, speed = 0;
    ulong travelled = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        places[car] = place;
        barrier(CLK_LOCAL_MEM_FENCE);
        const int gap = (places[(car + 1) % 128] - place - 1 + road_length) % road_length;
        barrier(CLK_LOCAL_MEM_FENCE);
        speed = min(min(speed + 1, 5), gap);
        state = state * 1664525u + 1013904223u;
        if (speed > 0 && (state >> 8) / 16777216.0f < dawdling)
            --speed;
        place = (place + speed) % road_length;
        travelled += speed;
    }
    mean_speeds[get_global_id(0)] = (float)travelled / ticks;
}
