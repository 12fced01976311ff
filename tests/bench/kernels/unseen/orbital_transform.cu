// Takes the first two indices of the two-electron integrals from atomic to molecular orbitals.
__global__ void orbital_transform(double* transformed, const double* integrals, const double* coefficients,
                                  int orbitals)
{
    const size_t pairs = (size_t)orbitals * orbitals, kept_pair = blockIdx.x * blockDim.x + threadIdx.x;
    const int first = blockIdx.z, second = blockIdx.y;
    if (kept_pair >= pairs)
        return;
    double total = 0;
    for (int mu = 0; mu < orbitals; ++mu) {
        double partial = 0;
        for (int nu = 0; nu < orbitals; ++nu)
            partial += coefficients[second * orbitals + nu] * integrals[(mu * orbitals + nu) * pairs + kept_pair];
        total += coefficients[first * orbitals + mu] * partial;
    }
    transformed[(first * orbitals + second) * pairs + kept_pair] = total;
}
