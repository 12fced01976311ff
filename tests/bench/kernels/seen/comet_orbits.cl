#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void comet_orbits(__global double2* positions, __global const double* distances,
                           __global const double* speed_ratios, int years, double accuracy)
{
    const size_t at = get_global_id(0);
    const double sun = 39.478, jupiter = 0.0377;
    double2 position = (double2)(distances[at], 0);
    double2 velocity = (double2)(0, speed_ratios[at] * sqrt(sun / distances[at]));
    for (double time = 0; time < years;) {
        const double radius = length(position);
        if (radius < 0.05 || radius > 200)
            break;
        const double dt = clamp(accuracy * radius * sqrt(radius), 0.002, 0.5);
        position += 0.5 * dt * velocity;
        const double phase = 0.5297 * (time + 0.5 * dt);
        const double2 to_planet = 5.2 * (double2)(cos(phase), sin(phase)) - position;
        const double near_sun = rsqrt(dot(position, position) + 1e-9);
        const double near_planet = rsqrt(dot(to_planet, to_planet) + 1e-4);
        velocity += dt * (jupiter * near_planet * near_planet * near_planet * to_planet
                          - sun * near_sun * near_sun * near_sun * position);
        position += 0.5 * dt * velocity;
        time += dt;
    }
    positions[at] = position;
}
