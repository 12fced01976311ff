__kernel void linear_systems(__global float* solutions, __global float* matrices, __global const float* inputs, int order)
{
    const size_t system = get_global_id(0), pitch = order + 1;
    __global float* matrix = matrices + system * order * pitch;
    __global float* solution = solutions + system * order;
    for (int row = 0; row < order; ++row) {
        for (int column = 0; column <= order; ++column)
            matrix[row * pitch + column] = row == column ? order : inputs[row * pitch + column] / (1 + system);
    }
    for (int pivot = 0; pivot < order; ++pivot) {
        for (int row = pivot + 1; row < order; ++row) {
            const float factor = matrix[row * pitch + pivot] / matrix[pivot * pitch + pivot];
            for (int column = pivot; column <= order; ++column)
                matrix[row * pitch + column] -= factor * matrix[pivot * pitch + column];
        }
    }
    for (int row = order - 1; row >= 0; --row) {
        float rest = matrix[row * pitch + order];
        for (int column = row + 1; column < order; ++column)
            rest -= matrix[row * pitch + column] * solution[column];
        solution[row] = rest / matrix[row * pitch + row];
    }
}
