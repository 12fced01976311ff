__global__ void hough(unsigned* votes, const float2* points, int n)
{
    const int item = blockIdx.x * blockDim.x + threadIdx.x;
    if (item >= n)
        return;
    const float2 point = points[item];
    for (int angle = 0; angle < 720; ++angle) {
        const float offset = point.x * cospif(angle / 720.0f) + point.y * sinpif(angle / 720.0f);
        atomicAdd(&votes[angle * 1024 + (int)(512 + 350 * offset)], 1);
    }
}
