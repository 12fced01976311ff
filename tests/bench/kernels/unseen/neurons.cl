__kernel void neurons(__global int* spikes, __global const float* currents, int ticks)
{
    const float current = currents[get_global_id(0)];
    float voltage = -65, recovery = -13;
    int count = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        voltage += 0.1f * (0.04f * voltage * voltage + 5 * voltage + 140 - recovery + current);
        recovery += 0.002f * (0.2f * voltage - recovery);
        if (voltage > 30)
            voltage = -65, recovery += 8, ++count;
    }
    spikes[get_global_id(0)] = count;
}
