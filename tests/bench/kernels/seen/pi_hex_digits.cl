#pragma OPENCL EXTENSION cl_khr_fp64 : enable

double series(uint place, uint offset)
{
    double sum = 0;
    for (uint term = 0; term <= place; ++term) {
        const ulong modulus = 8 * term + offset;
        ulong power = 1 % modulus, base = 16 % modulus;
        for (uint exponent = place - term; exponent > 0; exponent /= 2) {
            if (exponent & 1)
                power = power * base % modulus;
            base = base * base % modulus;
        }
        sum += (double)power / modulus;
        sum -= floor(sum);
    }
    double weight = 1;
    for (uint term = place + 1; term < place + 14; ++term) {
        weight /= 16;
        sum += weight / (8.0 * term + offset);
    }
    return sum;
}

__kernel void pi_hex_digits(__global uchar* digits, uint position, uint places)
{
    const uint at = get_global_id(0), place = (ulong)position * at / places;
    const double sum = 4 * series(place, 1) - 2 * series(place, 4) - series(place, 5) - series(place, 6);
    digits[at] = (uchar)(16 * (sum - floor(sum)));
}
