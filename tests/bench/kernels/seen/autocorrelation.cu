__global__ void autocorrelation(float* correlation, const float* signal, int samples)
{
    const int lag = blockIdx.x * blockDim.x + threadIdx.x;
    if (lag >= samples)
        return;
    float total = 0;
    for (int at = 0; at < samples - lag; ++at)
        total += signal[at] * signal[at + lag];
    correlation[lag] = total / samples;
}
