__kernel void three_sum(__global uint* triples, __global const int* values, int count)
{
    const int second = get_global_id(0), first = get_global_id(1);
    if (second <= first)
        return;
    const int pair = values[first] + values[second];
    uint found = 0;
    for (int third = second + 1; third < count; ++third) {
        if (pair + values[third] == 0)
            ++found;
    }
    if (found)
        atomic_add(&triples[first], found);
}
