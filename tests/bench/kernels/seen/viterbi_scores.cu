#define STATES 96

__global__ void viterbi_scores(float* scores, const unsigned char* symbols, const int* lengths,
                               const float* log_transitions, const float* log_emissions, int pitch)
{
    __shared__ float moves[STATES][STATES], paths[2][STATES];
    const int state = threadIdx.x, length = lengths[blockIdx.x];
    const unsigned char* sequence = symbols + (size_t)blockIdx.x * pitch;
    for (int from = 0; from < STATES; ++from)
        moves[from][state] = log_transitions[from * STATES + state];
    paths[0][state] = log_emissions[sequence[0] * STATES + state];
    __syncthreads();
    for (int position = 1; position < length; ++position) {
        float best = -1e30f;
        for (int from = 0; from < STATES; ++from)
            best = fmaxf(best, paths[(position - 1) & 1][from] + moves[from][state]);
        paths[position & 1][state] = best + log_emissions[sequence[position] * STATES + state];
        __syncthreads();
    }
    if (state == 0) {
        float best = -1e30f;
        for (int last = 0; last < STATES; ++last)
            best = fmaxf(best, paths[(length - 1) & 1][last]);
        scores[blockIdx.x] = best;
    }
}
