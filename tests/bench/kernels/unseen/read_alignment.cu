// Smith-Waterman score of each sequencing read, of up to 150 bases, against one reference.
__global__ void read_alignment(int* scores, const unsigned char* bases, const int* lengths,
                               const unsigned char* reference, int reads, int reference_length)
{
    const size_t read = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (read >= reads)
        return;
    const int length = min(lengths[read], 150);
    short column[150] = {};
    int best = 0;
    for (int position = 0; position < reference_length; ++position) {
        const unsigned char wanted = reference[position];
        int diagonal = 0, above = 0;
        for (int base = 0; base < length; ++base) {
            const int left = column[base], match = bases[(size_t)base * reads + read] == wanted ? 2 : -3;
            above = max(max(diagonal + match, 0), max(left, above) - 4);
            column[base] = above;
            diagonal = left;
            best = max(best, above);
        }
    }
    scores[read] = best;
}
