__kernel void point_in_polygon(__global int* inside, __global const float2* points, __global const float2* outline, int corners)
{
    const float2 point = points[get_global_id(0)];
    float2 from = outline[corners - 1];
    int crossed = 0;
    for (int corner = 0; corner < corners; ++corner) {
        const float2 to = outline[corner];
        if ((from.y > point.y) != (to.y > point.y) && point.x < (to.x - from.x) * (point.y - from.y) / (to.y - from.y) + from.x)
            crossed = !crossed;
        from = to;
    }
    inside[get_global_id(0)] = crossed;
}
