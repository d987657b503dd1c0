#include "suite.h"

__global__ void lennard_jones(const double* positions, const int* neighbours, int count,
                              double* forces, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  double force[3] = {};
  for (int k = 0; k < count; k++) {
    int j = (i + 1 + neighbours[k * n + i]) % n;
    double d[3], r2 = 0.5;
    for (int axis = 0; axis < 3; axis++) {
      d[axis] = positions[3 * i + axis] - positions[3 * j + axis];
      r2 += d[axis] * d[axis];
    }
    if (r2 < 6.25) {
      double inverse6 = 1 / (r2 * r2 * r2);
      for (int axis = 0; axis < 3; axis++)
        force[axis] += d[axis] * inverse6 * (48 * inverse6 - 24) / r2;
    }
  }
  for (int axis = 0; axis < 3; axis++)
    forces[3 * i + axis] = force[axis];
}

CASE(lennard_jones) {
  int n = run.size(1 << 19, 300), count = 64;
  auto positions = run.input(run.reals<double>(n * 3, 0, 3));
  run.time_each(lennard_jones, n, positions, run.input(run.integers<int>(n * count, 200)), count,
                run.output<double>(n * 3), n);
}

__device__ static void kepler_slope(const double* y, double* slope) {
  double r = sqrt(y[0] * y[0] + y[1] * y[1]);
  slope[0] = y[2];
  slope[1] = y[3];
  slope[2] = -y[0] / (r * r * r);
  slope[3] = -y[1] / (r * r * r);
}

__global__ void runge_kutta(const double* speeds, double* ends, double dt, int steps, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  double y[4] = {1, 0, 0, speeds[t]}, k[4][4], trial[4];
  for (int step = 0; step < steps; step++) {
    kepler_slope(y, k[0]);
    for (int stage = 1; stage < 4; stage++) {
      for (int i = 0; i < 4; i++)
        trial[i] = y[i] + (stage == 3 ? dt : dt / 2) * k[stage - 1][i];
      kepler_slope(trial, k[stage]);
    }
    for (int i = 0; i < 4; i++)
      y[i] += dt / 6 * (k[0][i] + 2 * k[1][i] + 2 * k[2][i] + k[3][i]);
  }
  for (int i = 0; i < 4; i++)
    ends[i * n + t] = y[i];
}

CASE(runge_kutta) {
  int n = run.size(1 << 19, 300);
  run.time_each(runge_kutta, n, run.input(run.reals<double>(n, 0.8, 1.2)),
                run.output<double>(n * 4), 0.01, 100, n);
}

__global__ void lattice_boltzmann(const double* in, double* out, double omega, int width,
                                  int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  const int cx[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1}, cy[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
  double f[9], density = 0, ux = 0, uy = 0;
  for (int q = 0; q < 9; q++) {
    f[q] = in[(q * height + (y - cy[q] + height) % height) * width + (x - cx[q] + width) % width];
    density += f[q];
    ux += cx[q] * f[q];
    uy += cy[q] * f[q];
  }
  ux /= density;
  uy /= density;
  for (int q = 0; q < 9; q++) {
    double weight = q == 0 ? 4.0 / 9 : q < 5 ? 1.0 / 9 : 1.0 / 36, cu = cx[q] * ux + cy[q] * uy;
    double balance = weight * density * (1 + 3 * cu + 4.5 * cu * cu - 1.5 * (ux * ux + uy * uy));
    out[(q * height + y) * width + x] = f[q] + omega * (balance - f[q]);
  }
}

CASE(lattice_boltzmann) {
  int side = run.size(2048, 32);
  run.time(lattice_boltzmann, dim3(side / 32, side / 8), dim3(32, 8),
           run.input(run.reals<double>(9 * side * side, 0.1, 0.2)),
           run.output<double>(9 * side * side), 1.2, side, side);
}

__global__ void haversine(const double* places, int cities, double* nearest, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  double latitude = places[2 * t], longitude = places[2 * t + 1], best = 1e300;
  for (int c = n; c < n + cities; c++) {
    double north = sin((places[2 * c] - latitude) / 2);
    double east = sin((places[2 * c + 1] - longitude) / 2);
    double h = north * north + cos(latitude) * cos(places[2 * c]) * east * east;
    best = fmin(best, 12742 * asin(sqrt(h)));
  }
  nearest[t] = best;
}

CASE(haversine) {
  int n = run.size(1 << 20, 300), cities = 32;
  run.time_each(haversine, n, run.input(run.reals<double>(2 * (n + cities), -1.2, 1.2)), cities,
                run.output<double>(n), n);
}

__global__ void small_systems(const double* entries, double* solutions, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n)
    return;
  double a[5][6];
  for (int r = 0; r < 5; r++)
    for (int c = 0; c < 6; c++)
      a[r][c] = entries[(r * 6 + c) * n + t] + (r == c ? 6 : 0);
  for (int p = 0; p < 5; p++)
    for (int r = p + 1; r < 5; r++) {
      double factor = a[r][p] / a[p][p];
      for (int c = p; c < 6; c++)
        a[r][c] -= factor * a[p][c];
    }
  for (int r = 4; r >= 0; r--) {
    for (int c = r + 1; c < 5; c++)
      a[r][5] -= a[r][c] * a[c][5];
    solutions[r * n + t] = a[r][5] /= a[r][r];
  }
}

CASE(small_systems) {
  int n = run.size(1 << 20, 300);
  run.time_each(small_systems, n, run.input(run.reals<double>(n * 30, -1, 1)),
                run.output<double>(n * 5), n);
}
