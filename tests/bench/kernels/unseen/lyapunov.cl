__kernel void lyapunov(__global float* exponents, int side, int rounds)
{
    const int x = get_global_id(0), y = get_global_id(1);
    const float first = 2 + 2.0f * x / side, second = 2 + 2.0f * y / side;
    float value = 0.4f, sum = 0;
    for (int round = 0; round < rounds; ++round) {
        const float rate = round % 5 < 2 ? first : second;
        value *= rate * (1 - value);
        sum += log(fabs(rate * (1 - 2 * value)) + 1e-9f);
    }
    exponents[y * side + x] = sum / rounds;
}
