__global__ void text_search(unsigned* hits, const unsigned char* text, const unsigned char* words, int n)
{
    const size_t at = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (at >= n)
        return;
    for (int word = 0; word < 5000; ++word) {
        int same = 0;
        while (same < 8 && text[at + same] == words[8 * word + same])
            ++same;
        if (same == 8)
            atomicAdd(&hits[word], 1);
    }
}
