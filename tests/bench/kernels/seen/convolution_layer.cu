__global__ void convolution_layer(float* out, const float* in, const float* weights, int channels)
{
    const int x = threadIdx.x, y = blockIdx.x, filter = blockIdx.y;
    float sum = 0;
    for (int channel = 0; channel < channels; ++channel) {
        for (int near = 0; near < 9; ++near)
            sum += in[(channel * 258ll + y + near / 3) * 258 + x + near % 3] * weights[(filter * 9ll + near) * channels + channel];
    }
    out[(filter * 256ll + y) * 256 + x] = fmaxf(0, sum);
}
