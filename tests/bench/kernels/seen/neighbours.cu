__global__ void neighbours(int* nearest, const float4* points, int n)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const float4 own = points[i];
    float best = 1e30f;
    int found = -1;
    for (int j = 0; j < i; ++j) {
        const float4 other = points[j];
        const float distance = fabsf(other.x - own.x) + fabsf(other.y - own.y) + fabsf(other.z - own.z);
        if (distance < best)
            best = distance, found = j;
    }
    nearest[i] = found;
}
