// For each gene, counts the random relabellings that separate cases from controls as well as the true labels do.
__kernel void permutation_tests(__global uint* as_extreme, __global const float* expression, __local float* levels,
                                int patients, int cases)
{
    const size_t gene = get_global_id(1);
    for (int patient = get_local_id(0); patient < patients; patient += get_local_size(0))
        levels[patient] = expression[gene * patients + patient];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint state = (uint)get_global_id(0) * 2654435761u | 1;
    float total = 0, observed = 0, shuffled = 0;
    int still_needed = cases;
    for (int patient = 0; patient < patients; ++patient) {
        const float level = levels[patient];
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        if (mul_hi(state, (uint)(patients - patient)) < still_needed) {
            shuffled += level;
            --still_needed;
        }
        observed += patient < cases ? level : 0;
        total += level;
    }
    const float expected = total * cases / patients;
    if (fabs(shuffled - expected) >= fabs(observed - expected))
        atomic_inc(&as_extreme[gene]);
}
