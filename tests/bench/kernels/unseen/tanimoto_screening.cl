// Finds the known drug most like each molecule, by 1024-bit fingerprints. Drugs come in tiles of 64.
__kernel void tanimoto_screening(__global float* similarities, __global int* closest, __global const uint* molecules,
                                 __global const uint* drugs, int drug_count)
{
    __local uint tile[64 * 32];
    const size_t molecule = get_global_id(0);
    uint fingerprint[32];
    for (int word = 0; word < 32; ++word)
        fingerprint[word] = molecules[molecule * 32 + word];
    float best = -1;
    int best_drug = 0;
    for (int first = 0; first < drug_count; first += 64) {
        for (int word = get_local_id(0); word < 64 * 32; word += get_local_size(0))
            tile[word] = drugs[(size_t)first * 32 + word];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int drug = 0; drug < 64; ++drug) {
            uint in_both = 0, in_either = 0;
            for (int word = 0; word < 32; ++word) {
                in_both += popcount(fingerprint[word] & tile[drug * 32 + word]);
                in_either += popcount(fingerprint[word] | tile[drug * 32 + word]);
            }
            const float similarity = (float)in_both / max(in_either, 1u);
            if (similarity > best) {
                best = similarity;
                best_drug = first + drug;
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    similarities[molecule] = best;
    closest[molecule] = best_drug;
}
