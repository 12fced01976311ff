float sceneDistance(float3 at)
{
    const float3 cell = at - 4.0f * floor(at / 4.0f) - 2.0f;
    return fmin(length(cell) - 0.7f, at.y + 1.0f + 0.2f * native_sin(at.x) * native_sin(at.z));
}

__kernel void ray_march(__global float* depth, int side, int samples)
{
    const int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const float jitter = (float)sample / samples;
        const float3 ray = normalize((float3)((x + jitter) / side - 0.5f, (y + jitter) / side - 0.5f, 1.0f));
        float along = 0;
        for (int hop = 0; hop < 200 && along < 80.0f; ++hop) {
            const float gap = sceneDistance(ray * along);
            if (gap < 0.001f)
                break;
            along += gap;
        }
        sum += along;
    }
    depth[y * side + x] = sum / samples;
}
