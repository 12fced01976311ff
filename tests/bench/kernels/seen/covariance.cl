__kernel void covariance(__global float* result, __global const float* samples, int n)
{
    const int column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (size_t sample = 0; sample < n; ++sample)
        sum += samples[sample * n + row] * samples[sample * n + column];
    result[(size_t)row * n + column] = sum / n;
}
