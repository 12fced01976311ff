#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void geoid_harmonics(__global double* heights, __global const double2* coefficients, int longitudes,
                              int latitudes, int degree)
{
    const int column = get_global_id(0), row = get_global_id(1);
    const double longitude = 2 * M_PI * column / longitudes, colatitude = M_PI * (row + 0.5) / latitudes;
    const double cosine = cos(colatitude), sine = sin(colatitude);
    double sectoral = 1, total = 0;
    for (int m = 0; m <= degree; ++m) {
        if (m > 0)
            sectoral *= sine * sqrt(m == 1 ? 3.0 : (2.0 * m + 1) / (2.0 * m));
        double legendre = sectoral, previous = 0, previous_ratio = 0;
        double2 sums = 0;
        for (int l = m; l <= degree; ++l) {
            sums += legendre * coefficients[l * (l + 1) / 2 + m];
            const double ratio = sqrt((l + 1.0 - m) * (l + 1.0 + m) / ((2.0 * l + 1) * (2.0 * l + 3)));
            const double next = (cosine * legendre - previous_ratio * previous) / ratio;
            previous = legendre;
            previous_ratio = ratio;
            legendre = next;
        }
        total += sums.x * cos(m * longitude) + sums.y * sin(m * longitude);
    }
    heights[(size_t)row * longitudes + column] = total;
}
