// The squared distance from each window of a series to the nearest earlier window. One thread slides along one lag.
// Floats that are not negative order as their bits do, so an integer atomic finds the minimum.
__global__ void matrix_profile(float* nearest, const float* series, int windows, int width)
{
    const int lag = blockIdx.x * blockDim.x + threadIdx.x + 1;
    if (lag < width / 4 || lag >= windows)
        return;
    double squared = 0;
    for (int offset = 0; offset < width - 1; ++offset) {
        const double gap = series[offset] - series[lag + offset];
        squared += gap * gap;
    }
    for (int start = 0; start + lag < windows; ++start) {
        const double entering = series[start + width - 1] - series[start + lag + width - 1];
        const double leaving = series[start] - series[start + lag];
        squared += entering * entering;
        atomicMin((int*)&nearest[start + lag], __float_as_int(fmaxf((float)squared, 0)));
        squared -= leaving * leaving;
    }
}
