__global__ void dedispersion(float* series, const float* spectra, int samples)
{
    const int time = blockIdx.x * blockDim.x + threadIdx.x, trial = blockIdx.y;
    float sum = 0;
    for (int channel = 0; channel < 2048; ++channel)
        sum += spectra[channel * (samples + 4096ll) + time + channel * trial / 1024];
    series[(size_t)trial * samples + time] = sum;
}
