__kernel void annealing(__global float* energies, __constant float* couplings, int sweeps)
{
    uint state = get_global_id(0) * 747796405u + 1, spins = state;
    float energy = 0;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (int site = 0; site < 32; ++site) {
            const int unlike = popcount(((spins >> site & 1) ? ~spins : spins) & rotate(0x80000102u, (uint)site));
            const float change = couplings[site] * (3 - 2 * unlike);
            state = state * 1664525 + 1013904223;
            if (change < 0 || state * 0x1p-32f < native_exp(-change * sweep / sweeps))
                spins ^= 1u << site, energy += change;
        }
    }
    energies[get_global_id(0)] = energy;
}
