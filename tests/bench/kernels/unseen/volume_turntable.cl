__kernel void volume_turntable(__global uchar* frames, __global const uchar* volume, int side, int voxels, int samples)
{
    const int column = get_global_id(0), row = get_global_id(1);
    const size_t frame = get_global_id(2);
    const float sine = sin(0.05f * frame), cosine = cos(0.05f * frame), across = (column + 0.5f) / side - 0.5f;
    const float stride = 1.0f / samples;
    __global const uchar* slice = volume + (size_t)(row * voxels / side) * voxels * voxels;
    uint total = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const float depth = sample * stride - 0.5f;
        const int x = (across * cosine - depth * sine + 0.5f) * voxels, y = (across * sine + depth * cosine + 0.5f) * voxels;
        if (x >= 0 && x < voxels && y >= 0 && y < voxels)
            total += slice[y * voxels + x];
    }
    frames[(frame * side + row) * side + column] = total / samples;
}
