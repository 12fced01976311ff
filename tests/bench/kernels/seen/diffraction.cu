__global__ void diffraction(float* intensity, const float4* atoms, int side, int count)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    const float across = 6.0f * x / side - 3, down = 6.0f * y / side - 3;
    float real = 0, imaginary = 0;
    for (int index = 0; index < count; ++index) {
        const float4 atom = atoms[index];
        const float phase = across * atom.x + down * atom.y + atom.z;
        real += atom.w * __cosf(phase);
        imaginary += atom.w * __sinf(phase);
    }
    intensity[y * side + x] = real * real + imaginary * imaginary;
}
