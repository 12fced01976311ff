#pragma OPENCL EXTENSION cl_khr_fp64 : enable
// Ryser's formula, for an order of up to 48. Each work-item sums a run of column subsets in Gray code order.
__kernel void matrix_permanent(__global double* partial_sums, __global const double* matrix, int order, int workers)
{
    const ulong subsets = 1ul << order, share = (subsets + workers - 1) / workers;
    const ulong first = get_global_id(0) * share, last = min(first + share, subsets);
    ulong chosen = first ^ (first >> 1);
    double row_sums[48], total = 0;
    for (int row = 0; row < order; ++row) {
        row_sums[row] = 0;
        for (int column = 0; column < order; ++column)
            if (chosen >> column & 1)
                row_sums[row] += matrix[column * order + row];
    }
    for (ulong next = first + 1; next <= last; ++next) {
        const int flipped = min((int)(63 - clz(next & -next)), order - 1);
        const double direction = chosen >> flipped & 1 ? -1 : 1;
        double product = (order - popcount(chosen)) & 1 ? -1 : 1;
        for (int row = 0; row < order; ++row) {
            product *= row_sums[row];
            row_sums[row] += direction * matrix[flipped * order + row];
        }
        total += product;
        chosen ^= 1ul << flipped;
    }
    partial_sums[get_global_id(0)] = total;
}
