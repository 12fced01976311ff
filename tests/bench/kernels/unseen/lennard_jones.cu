__global__ void lennard_jones(float4* forces, const float4* positions, int atoms, float box, float cutoff)
{
    const int atom = blockIdx.x * blockDim.x + threadIdx.x;
    if (atom >= atoms)
        return;
    const float4 mine = positions[atom];
    const float per_box = 1 / box;
    float4 force = make_float4(0, 0, 0, 0);
    for (int other = 0; other < atoms; ++other) {
        const float4 theirs = positions[other];
        float dx = mine.x - theirs.x, dy = mine.y - theirs.y, dz = mine.z - theirs.z;
        dx -= box * rintf(dx * per_box);
        dy -= box * rintf(dy * per_box);
        dz -= box * rintf(dz * per_box);
        const float squared = dx * dx + dy * dy + dz * dz;
        if (other == atom || squared > cutoff * cutoff)
            continue;
        const float second = 1 / fmaxf(squared, 0.5f), sixth = second * second * second;
        const float strength = 24 * second * sixth * (2 * sixth - 1);
        force.x += strength * dx;
        force.y += strength * dy;
        force.z += strength * dz;
    }
    forces[atom] = force;
}
