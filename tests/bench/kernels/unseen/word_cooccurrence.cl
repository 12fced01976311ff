__kernel void word_cooccurrence(__global uint* counts, __global const uint* text, int tokens, int vocabulary, int window)
{
    const int at = get_global_id(0), last = min(at + window, tokens - 1);
    __global uint* row = counts + (size_t)(text[at] % vocabulary) * vocabulary;
    for (int other = at + 1; other <= last; ++other)
        atomic_inc(&row[text[other] % vocabulary]);
}
