__global__ void ising_replicas(int* spins, const float* temperatures, int sweeps)
{
    __shared__ int lattice[32][32];
    int* stored = spins + (size_t)blockIdx.x * 1024;
    const int row = threadIdx.x / 16, pair = threadIdx.x % 16 * 2;
    const float coldness = 1 / temperatures[blockIdx.x];
    unsigned state = (blockIdx.x * blockDim.x + threadIdx.x) * 2654435761u + 1;
    for (int column = pair; column < pair + 2; ++column)
        lattice[row][column] = stored[row * 32 + column];
    __syncthreads();
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (int colour = 0; colour < 2; ++colour) {
            const int column = pair + ((row + colour) & 1);
            const int around = lattice[(row + 1) & 31][column] + lattice[(row + 31) & 31][column] + lattice[row][(column + 1) & 31] + lattice[row][(column + 31) & 31];
            const int cost = 2 * lattice[row][column] * around;
            state = state * 1664525u + 1013904223u;
            if (cost <= 0 || (state >> 8) / 16777216.0f < expf(-coldness * cost))
                lattice[row][column] = -lattice[row][column];
            __syncthreads();
        }
    }
    for (int column = pair; column < pair + 2; ++column)
        stored[row * 32 + column] = lattice[row][column];
}
