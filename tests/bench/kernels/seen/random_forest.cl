__kernel void random_forest(__global float* predictions, __global const float* samples,
                            __global const int* split_features, __global const float* thresholds,
                            __global const float* leaves, int features, int trees, int depth)
{
    const size_t at = get_global_id(0);
    __global const float* sample = samples + at * features;
    const int nodes = 1 << depth;
    float sum = 0;
    for (int tree = 0; tree < trees; ++tree) {
        const size_t root = (size_t)tree * nodes;
        int node = 1;
        while (node < nodes)
            node = 2 * node + (sample[split_features[root + node]] > thresholds[root + node]);
        sum += leaves[root + node - nodes];
    }
    predictions[at] = sum / trees;
}
