// Nearest of n descriptors of 64 floats to each of n queries.
#define D 64
__kernel void descriptor_match(__global int* match, __global const float* queries, __global const float* known, int n) {
    size_t i = get_global_id(0);
    float q[D];
    for (int d = 0; d < D; d++) q[d] = queries[i * D + d];
    float best = INFINITY;
    int at = 0;
    for (int j = 0; j < n; j++) {
        float sum = 0;
        for (int d = 0; d < D; d++) {
            float e = q[d] - known[(size_t)j * D + d];
            sum += e * e;
        }
        if (sum < best) { best = sum; at = j; }
    }
    match[i] = at;
}
