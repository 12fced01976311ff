__global__ void svm_scores(float* scores, const float* samples, const float* vectors, const float* weights, int count, int features, int supports, float gamma)
{
    const size_t sample = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (sample >= count)
        return;
    float score = 0;
    for (int support = 0; support < supports; ++support) {
        float distance = 0;
        for (int feature = 0; feature < features; ++feature) {
            const float gap = samples[(size_t)feature * count + sample] - vectors[support * features + feature];
            distance += gap * gap;
        }
        score += weights[support] * expf(-gamma * distance);
    }
    scores[sample] = score;
}
