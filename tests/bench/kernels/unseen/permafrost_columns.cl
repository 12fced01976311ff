#pragma OPENCL EXTENSION cl_khr_fp64 : enable
// Implicit heat conduction down each soil column, with one tridiagonal solve a day. The bottom is insulated.
__kernel void permafrost_columns(__global double* temperatures, __global double* factors,
                                 __global const float* conductances, int columns, int layers, int days)
{
    const size_t column = get_global_id(0);
    for (int day = 0; day < days; ++day) {
        double carried = -4 + 18 * sinpi(2 * day / 365.0), factor = 0, above = conductances[column];
        for (int layer = 0; layer < layers; ++layer) {
            const size_t cell = (size_t)layer * columns + column;
            const double below = layer + 1 < layers ? conductances[cell + columns] : 0;
            const double scale = 1 / (1 + above + below - above * factor);
            carried = (temperatures[cell] + above * carried) * scale;
            factor = below * scale;
            temperatures[cell] = carried;
            factors[cell] = factor;
            above = below;
        }
        for (int layer = layers - 2; layer >= 0; --layer) {
            const size_t cell = (size_t)layer * columns + column;
            carried = temperatures[cell] + factors[cell] * carried;
            temperatures[cell] = carried;
        }
    }
}
