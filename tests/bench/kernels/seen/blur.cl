__kernel void blur(__write_only image2d_t blurred, __read_only image2d_t picture, sampler_t edges, int radius)
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 sum = 0;
    for (int y = -radius; y <= radius; ++y) {
        for (int x = -radius; x <= radius; ++x)
            sum += read_imagef(picture, edges, at + (int2)(x, y)) / (1 + x * x + y * y);
    }
    write_imagef(blurred, at, sum);
}
