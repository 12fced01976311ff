// Counts the later boxes that overlap each box (x, y, width, height).
__kernel void box_overlaps(__global int* count, __global const float4* boxes, int n) {
    int i = get_global_id(0);
    float4 a = boxes[i];
    int hits = 0;
    for (int j = i + 1; j < n; j++) {
        float4 b = boxes[j];
        float w = fmin(a.x + 0.05f * a.z, b.x + 0.05f * b.z) - fmax(a.x, b.x);
        if (w <= 0) continue;
        float h = fmin(a.y + 0.05f * a.w, b.y + 0.05f * b.w) - fmax(a.y, b.y);
        if (h > 0 && w * h / (0.0025f * a.z * a.w + 1e-9f) > 0.5f) hits++;
    }
    count[i] = hits;
}
