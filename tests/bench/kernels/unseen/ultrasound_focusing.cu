// Delay and sum over every pair of elements in a 16 by 8 probe. Lengths are in millimetres.
__device__ float distance_to_element(float3 point, int element)
{
    const float dx = point.x - (element % 16 - 7.5f), dy = point.y - (element / 16 - 3.5f);
    return sqrtf(dx * dx + dy * dy + point.z * point.z);
}

__global__ void ultrasound_focusing(float* volume, const float* echoes, int side, int slices, int samples)
{
    const int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    const size_t slice = blockIdx.z;
    const float3 point = make_float3(40.0f * column / side - 20, 40.0f * row / side - 20, 5 + 50.0f * slice / slices);
    const float samples_per_millimetre = 16;
    float total = 0;
    for (int sender = 0; sender < 128; ++sender) {
        const float outward = distance_to_element(point, sender);
        for (int receiver = 0; receiver < 128; ++receiver) {
            const float delay = (outward + distance_to_element(point, receiver)) * samples_per_millimetre;
            const int sample = (int)delay;
            const float* trace = echoes + (size_t)(sender * 128 + receiver) * samples;
            if (sample + 1 < samples)
                total += trace[sample] + (delay - sample) * (trace[sample + 1] - trace[sample]);
        }
    }
    volume[(slice * side + row) * side + column] = fabsf(total);
}
