__kernel void flocking(__global float2* steering, __global const float4* birds, int n)
{
    const float4 own = birds[get_global_id(0)];
    float2 sum = 0;
    for (int other = 0; other < n; ++other) {
        const float4 bird = birds[other];
        if (fast_distance(bird.xy, own.xy) < 0.05f)
            sum += bird.zw - own.zw + 0.1f * (bird.xy - own.xy);
    }
    steering[get_global_id(0)] = sum;
}
