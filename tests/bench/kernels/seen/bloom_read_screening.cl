#define KMER 21

// filter_bytes is a power of two.
__kernel void bloom_read_screening(__global int2* best_genome, __global const uchar* reads,
                                   __global const uchar* filters, int bases, int genomes, int probes, uint filter_bytes)
{
    __global const uchar* read = reads + get_global_id(0) * bases;
    int2 best = (int2)(-1, 0);
    for (int genome = 0; genome < genomes; ++genome) {
        __global const uchar* filter = filters + (size_t)genome * filter_bytes;
        ulong kmer = 0;
        int hits = 0;
        for (int base = 0; base < bases; ++base) {
            kmer = (kmer << 2 | read[base]) & ((1ul << 2 * KMER) - 1);
            ulong hash = kmer * 0x9E3779B97F4A7C15ul;
            hash ^= hash >> 29;
            bool present = base >= KMER - 1;
            for (int probe = 0; probe < probes && present; ++probe) {
                const uint bit = (uint)hash + probe * ((uint)(hash >> 32) | 1);
                present = filter[bit >> 3 & (filter_bytes - 1)] >> (bit & 7) & 1;
            }
            hits += present;
        }
        if (hits > best.y)
            best = (int2)(genome, hits);
    }
    best_genome[get_global_id(0)] = best;
}
