// Counts the GPS fixes in each polygon by the even-odd rule. An outline is in units of its zone's half-width.
__global__ void geofence_visits(unsigned* visits, const float2* fixes, const float2* centres, const float* half_widths,
                                const float2* outlines, int fix_count, int zones, int corners)
{
    const size_t index = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= fix_count)
        return;
    const float2 fix = fixes[index];
    for (int zone = 0; zone < zones; ++zone) {
        const float dx = fix.x - centres[zone].x, dy = fix.y - centres[zone].y, half_width = half_widths[zone];
        if (fabsf(dx) > half_width || fabsf(dy) > half_width)
            continue;
        const float x = dx / half_width, y = dy / half_width;
        const float2* outline = outlines + (size_t)zone * corners;
        float2 from = outline[corners - 1];
        bool inside = false;
        for (int corner = 0; corner < corners; ++corner) {
            const float2 to = outline[corner];
            if ((from.y > y) != (to.y > y) && x < from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y))
                inside = !inside;
            from = to;
        }
        if (inside)
            atomicAdd(&visits[zone], 1u);
    }
}
