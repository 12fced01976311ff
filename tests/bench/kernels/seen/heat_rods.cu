__global__ void heat_rods(double* temperatures, const double* diffusivity, int steps)
{
    __shared__ double rod[512];
    const int cell = threadIdx.x, last = blockDim.x - 1;
    const size_t at = (size_t)blockIdx.x * blockDim.x + cell;
    const double rate = diffusivity[blockIdx.x];
    double heat = temperatures[at];
    for (int step = 0; step < steps; ++step) {
        rod[cell] = heat;
        __syncthreads();
        if (cell > 0 && cell < last)
            heat += rate * (rod[cell - 1] - 2 * heat + rod[cell + 1]);
        __syncthreads();
    }
    temperatures[at] = heat;
}
