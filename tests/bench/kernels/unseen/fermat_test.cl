uint power_modulo(ulong base, uint exponent, uint modulus)
{
    ulong result = 1;
    for (; exponent > 0; exponent >>= 1) {
        if (exponent & 1)
            result = result * base % modulus;
        base = base * base % modulus;
    }
    return result;
}

__kernel void fermat_test(__global uint* passes, __global const uint* numbers, int witnesses)
{
    const size_t at = get_global_id(0);
    const uint candidate = numbers[at] | 1;
    uint passed = 0;
    for (int witness = 0; witness < witnesses; ++witness)
        passed += power_modulo(witness + 2, candidate - 1, candidate) == 1;
    passes[at] = passed;
}
