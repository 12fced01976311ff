float next_signed(uint* state)
{
    *state = *state * 1664525u + 1013904223u;
    return (*state >> 8) / 8388608.0f - 1;
}

__kernel void path_tracer(__global float* image, __global const float4* centres, int width, int height, int spheres, int samples, int bounces)
{
    const int x = get_global_id(0), y = get_global_id(1);
    uint state = ((uint)y * width + x) * 2654435761u + 1;
    float light = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const float across = (x + next_signed(&state) / 2) / width - 0.5f, up = (y + next_signed(&state) / 2) / height - 0.5f;
        float3 origin = (float3)(0, 0, -3), direction = normalize((float3)(across, up, 1));
        float carried = 1;
        for (int bounce = 0; bounce < bounces; ++bounce) {
            float nearest = 1e9f;
            int hit = -1;
            for (int sphere = 0; sphere < spheres; ++sphere) {
                const float3 offset = centres[sphere].xyz - origin;
                const float along = dot(offset, direction), inside = along * along - dot(offset, offset) + 0.01f;
                if (inside > 0) {
                    const float range = along - sqrt(inside);
                    if (range > 1e-3f && range < nearest) {
                        nearest = range;
                        hit = sphere;
                    }
                }
            }
            if (hit < 0) {
                light += carried * (0.6f + 0.4f * direction.y);
                break;
            }
            origin += nearest * direction;
            float3 scatter;
            scatter.x = next_signed(&state);
            scatter.y = next_signed(&state);
            scatter.z = next_signed(&state);
            direction = normalize(normalize(origin - centres[hit].xyz) + 0.99f * normalize(scatter));
            carried *= 0.7f + 0.2f * centres[hit].w;
        }
    }
    image[(size_t)y * width + x] = light / samples;
}
