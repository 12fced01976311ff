// A table of the extinction efficiency of clear droplets, by radius and wavelength in micrometres.
__device__ double real_coefficient(double factor, double psi, double last_psi, double chi, double last_chi)
{
    const double regular = factor * psi - last_psi, irregular = factor * chi - last_chi;
    return regular * regular / (regular * regular + irregular * irregular);
}

__global__ void mie_extinction(float* efficiencies, int radii, int wavelengths, double largest_radius, double index)
{
    const int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y;
    if (column >= radii)
        return;
    const double radius = largest_radius * (column + 1) / radii, wavelength = 0.3 + (double)row / wavelengths;
    const double size = 6.283185307179586 * radius / wavelength, inner_size = index * size;
    const int terms = (int)(size + 4 * cbrt(size) + 2);
    double last_psi = cos(size), psi = sin(size), last_chi = -psi, chi = last_psi;
    double log_derivative = 1 / tan(inner_size), total = 0;
    for (int order = 1; order <= terms; ++order) {
        const double growth = (2 * order - 1) / size, outer = order / size, inner = order / inner_size;
        const double next_psi = growth * psi - last_psi, next_chi = growth * chi - last_chi;
        last_psi = psi, psi = next_psi, last_chi = chi, chi = next_chi;
        log_derivative = 1 / (inner - log_derivative) - inner;
        const double electric = real_coefficient(log_derivative / index + outer, psi, last_psi, chi, last_chi);
        const double magnetic = real_coefficient(log_derivative * index + outer, psi, last_psi, chi, last_chi);
        total += (2 * order + 1) * (electric + magnetic);
    }
    efficiencies[(size_t)row * radii + column] = 2 * total / (size * size);
}
