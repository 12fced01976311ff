// Each thread draws n of the n records with replacement and forms a ratio estimate.
struct Record { float value, weight, other[6]; };
__global__ void bootstrap(float* estimate, const Record* records, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned long long state = (i + 1) * 0x9E3779B97F4A7C15ull;
    double top = 0, bottom = 1e-12;
    for (int j = 0; j < n; j++) {
        state = state * 6364136223846793005ull + 1442695040888963407ull;
        const Record& r = records[(unsigned)(state >> 32) % (unsigned)n];
        top += r.value * r.weight;
        bottom += r.weight;
    }
    estimate[i] = top / bottom;
}
