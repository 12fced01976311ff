__global__ void min_plus_square(float* shorter, const float* distances, int cities)
{
    const size_t to = blockIdx.x * blockDim.x + threadIdx.x, from = blockIdx.y * blockDim.y + threadIdx.y;
    float best = distances[from * cities + to];
    for (int via = 0; via < cities; ++via)
        best = fminf(best, distances[from * cities + via] + distances[(size_t)via * cities + to]);
    shorter[from * cities + to] = best;
}
