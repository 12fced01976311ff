#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void julia_set(__global int* image, int width, int height, int limit, double real, double imaginary)
{
    const int column = get_global_id(0), row = get_global_id(1);
    double x = 3.2 * column / width - 1.6, y = 2.4 * row / height - 1.2;
    int count = 0;
    for (; count < limit && x * x + y * y < 4; ++count) {
        const double next = x * x - y * y + real;
        y = 2 * x * y + imaginary;
        x = next;
    }
    image[row * width + column] = count;
}
