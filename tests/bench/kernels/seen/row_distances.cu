// Manhattan distance between every two rows. Neighbouring threads read a row apart.
__global__ void row_distances(float* out, const float* rows, int n) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x, j = blockIdx.y * blockDim.y + threadIdx.y;
    if (i >= n || j >= n) return;
    float sum = 0;
    for (int k = 0; k < n; k++) sum += fabsf(rows[i * n + k] - rows[j * n + k]);
    out[j * n + i] = sum;
}
