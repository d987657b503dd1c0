// RUN: vkkcc %s -o %t && %t
// The expected numbers are those of CUDA 13.0's cuRAND, compiled for the host.

#include "Inputs/check.h"

#include <cmath>
#include <curand_kernel.h>

struct Start {
  unsigned long long seed, subsequence, offset;
};

constexpr int draws = 14;

template <class State> __global__ void start(const Start* starts, State* states) {
  Start own = starts[threadIdx.x];
  curand_init(own.seed, own.subsequence, own.offset, &states[threadIdx.x]);
}

template <class State> __host__ __device__ void draw_all(State* state, double* out) {
  *out++ = curand(state);
  *out++ = curand_uniform(state);
  *out++ = curand_uniform_double(state);
  for (int draw = 0; draw < 3; ++draw)
    *out++ = curand_normal(state);
  for (int draw = 0; draw < 2; ++draw)
    *out++ = curand_normal_double(state);
  *out++ = curand_log_normal(state, 0.5f, 0.25f);
  skipahead(1000003ull, state);
  skipahead_sequence(77ull, state);
  *out++ = curand(state);
  if constexpr (sizeof(State) == sizeof(curandStatePhilox4_32_10_t)) {
    *out++ = curand4(state).w;
    *out++ = curand_uniform4(state).y;
    *out++ = curand_normal4(state).z;
    *out++ = curand_uniform2_double(state).y;
  }
}

template <class State> __global__ void draw(State* states, double* out) {
  draw_all(&states[threadIdx.x], out + draws * threadIdx.x);
}

const std::vector<Start> starts = {
    {0, 0, 0}, {1234, 5, 7}, {0x123456789abcdef0, 0xfedcba9876543210, 0xfffffffffffffffe}};

template <class State> void test(const std::vector<std::vector<double>>& expected) {
  DeviceArray<Start> on_device(starts);
  DeviceArray<State> states(starts.size());
  DeviceArray<double> out(draws * starts.size());
  start<<<1, starts.size()>>>(on_device.data(), states.data());
  draw<<<1, starts.size()>>>(states.data(), out.data());
  std::vector<double> found = out.read();
  for (std::size_t thread = 0; thread < starts.size(); ++thread)
    for (std::size_t index = 0; index < expected.at(thread).size(); ++index) {
      bool is_rough = (index >= 3 && index <= 5) || index == 8 || index == 12;
      CHECK(std::fabs(found[thread * draws + index] - expected[thread][index]) <
            (is_rough ? 1e-5 : 1e-12));
    }
}

int main() {
  test<curandState>({
      {3179217846, 0.438451141119, 0.15698837485208, 0.53629, -2.234327, 1.510971,
       -0.45620721898582, -1.771055933963, 1.621507, 992291099},
      {3351265907, 0.8450842499733, 0.27313203529754, -0.2224045, -1.899575, -1.306113,
       -0.26088952442242, 1.1512053275079, 2.15773, 1425051213},
      {2805466616, 0.19930699467659, 0.35141743012892, -1.127617, -0.02309805, -0.9876784,
       0.80186464885162, -0.92069597225344, 1.48239, 790406967},
  });
  test<curandStatePhilox4_32_10_t>({
      {1713891541, 0.88052022457123, 0.7357127845753, -0.1738306, 0.9865314, -1.337843,
       2.1735188577862, 1.7764262445136, 1.113505, 626716917, 1258494539, 0.27932104468346,
       -0.9064256, 0.96706649143407},
      {1925342002, 0.15102750062943, 0.84592885104939, -2.359208, 1.10928, 0.7337256,
       -0.91532456029349, -1.0059280349927, 2.478406, 4183186385, 3068643781, 0.35830900073051,
       0.5873429, 0.27989362839991},
      {1232994033, 0.26558023691177, 0.80736957513727, 0.3006652, -0.3377609, -1.934973,
       -1.2743352583381, 1.7541751499571, 1.33827, 1277555968, 3711066258, 0.70514810085297,
       1.079807, 0.76158125429378},
  });
}
