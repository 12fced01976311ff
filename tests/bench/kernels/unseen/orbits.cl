#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void orbits(__global int* escapes, int side, int steps)
{
    const int x = get_global_id(0), y = get_global_id(1);
    double2 place = (double2)(0, 0.8 * y / side - 0.3), speed = (double2)(0.45, 0.6 * x / side - 0.3);
    int step = 0;
    for (; step < steps && dot(place, place) < 4; ++step) {
        speed -= 0.01 * (place + (double2)(2 * place.x * place.y, place.x * place.x - place.y * place.y));
        place += 0.01 * speed;
    }
    escapes[y * side + x] = step;
}
