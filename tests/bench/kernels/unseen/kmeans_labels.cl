__kernel void kmeans_labels(__global int* labels, __global const float4* points, __global const float4* centres, int quads, int clusters)
{
    const size_t point = get_global_id(0);
    float least = INFINITY;
    int nearest = 0;
    for (int cluster = 0; cluster < clusters; ++cluster) {
        float squared = 0;
        for (int quad = 0; quad < quads; ++quad) {
            const float4 gap = points[point * quads + quad] - centres[cluster * quads + quad];
            squared += dot(gap, gap);
        }
        if (squared < least) {
            least = squared;
            nearest = cluster;
        }
    }
    labels[point] = nearest;
}
