__global__ void magnetic_pendulum(float2* rest, int width, int height, int steps, float friction, float dt)
{
    const float2 magnets[3] = {{1, 0}, {-0.5f, 0.866f}, {-0.5f, -0.866f}};
    const int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    float x = 4.0f * column / width - 2, y = 4.0f * row / height - 2, vx = 0, vy = 0;
    for (int step = 0; step < steps; ++step) {
        float ax = -0.5f * x - friction * vx, ay = -0.5f * y - friction * vy;
        for (const float2 magnet : magnets) {
            const float dx = magnet.x - x, dy = magnet.y - y;
            const float inverse = rsqrtf(dx * dx + dy * dy + 0.06f);
            const float strength = inverse * inverse * inverse;
            ax += strength * dx;
            ay += strength * dy;
        }
        vx += dt * ax;
        vy += dt * ay;
        x += dt * vx;
        y += dt * vy;
    }
    rest[(size_t)row * width + column] = make_float2(x, y);
}
