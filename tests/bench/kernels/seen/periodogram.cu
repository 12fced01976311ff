__global__ void periodogram(double* power, const double* times, const double* brightness, int frequencies, int observations)
{
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= frequencies)
        return;
    const double omega = 30.0 * (index + 1) / frequencies;
    double with_cos = 0, with_sin = 0, cos_cos = 0, cos_sin = 0;
    for (int observation = 0; observation < observations; ++observation) {
        double sine, cosine;
        sincos(omega * times[observation], &sine, &cosine);
        with_cos += brightness[observation] * cosine;
        with_sin += brightness[observation] * sine;
        cos_cos += cosine * cosine;
        cos_sin += cosine * sine;
    }
    const double sin_sin = observations - cos_cos;
    const double fit = sin_sin * with_cos * with_cos + cos_cos * with_sin * with_sin - 2 * cos_sin * with_cos * with_sin;
    power[index] = fit / fmax(cos_cos * sin_sin - cos_sin * cos_sin, 1e-12);
}
