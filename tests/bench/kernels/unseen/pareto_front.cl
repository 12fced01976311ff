// Lists the designs that no other design beats on all eight costs.
__kernel void pareto_front(__global int* front, __global uint* front_size, __global const int8* costs, int designs)
{
    const int design = get_global_id(0);
    if (design >= designs)
        return;
    const int8 mine = costs[design];
    for (int rival = 0; rival < designs; ++rival) {
        const int8 theirs = costs[rival];
        if (all(theirs <= mine) && any(theirs < mine))
            return;
    }
    const uint slot = atomic_inc(front_size);
    if (slot < designs)
        front[slot] = design;
}
