// Integrates the Brusselator by fourth-order Runge-Kutta for many feed rates, and counts the peaks.
__device__ double2 reaction_rates(double x, double y, double2 feed)
{
    const double conversion = x * x * y - feed.y * x;
    return make_double2(feed.x - x + conversion, -conversion);
}

__global__ void chemical_oscillators(double2* concentrations, int* peaks, const double2* feeds, int steps, double dt)
{
    const int reactor = blockIdx.x * blockDim.x + threadIdx.x;
    const double2 feed = feeds[reactor];
    double x = 1, y = 1;
    bool rising = false;
    int count = 0;
    for (int step = 0; step < steps; ++step) {
        const double2 k1 = reaction_rates(x, y, feed);
        const double2 k2 = reaction_rates(x + dt / 2 * k1.x, y + dt / 2 * k1.y, feed);
        const double2 k3 = reaction_rates(x + dt / 2 * k2.x, y + dt / 2 * k2.y, feed);
        const double2 k4 = reaction_rates(x + dt * k3.x, y + dt * k3.y, feed);
        x += dt / 6 * (k1.x + 2 * k2.x + 2 * k3.x + k4.x);
        y += dt / 6 * (k1.y + 2 * k2.y + 2 * k3.y + k4.y);
        count += rising && k1.x < 0;
        rising = k1.x >= 0;
    }
    concentrations[reactor] = make_double2(x, y);
    peaks[reactor] = count;
}
