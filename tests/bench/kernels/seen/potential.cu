__global__ void potential(double* energy, const double* place, int n)
{
    const int atom = blockIdx.x * blockDim.x + threadIdx.x;
    if (atom >= n)
        return;
    double sum = 0;
    for (int other = 0; other < n; ++other) {
        const double x = place[3 * other] - place[3 * atom], y = place[3 * other + 1] - place[3 * atom + 1];
        const double z = place[3 * other + 2] - place[3 * atom + 2];
        const double inverse = 1 / (x * x + y * y + z * z + 0.01), sixth = inverse * inverse * inverse;
        sum += sixth * (sixth - 1);
    }
    energy[atom] = 4 * sum;
}
