// cuRAND's device API for XORWOW and Philox: uniform, normal and log-normal numbers.
#pragma once

#include <math.h>
#include <vkkcc/random/philox.h>
#include <vkkcc/random/xorwow.h>

#define VKKCC_NO_GENERATOR(name)                                                                   \
  using name                                                                                       \
      __attribute__((unavailable("of cuRAND's generators, vkkc has only XORWOW and Philox"))) =    \
          curandState;
VKKCC_NO_GENERATOR(curandStateMRG32k3a)
VKKCC_NO_GENERATOR(curandStateMRG32k3a_t)
VKKCC_NO_GENERATOR(curandStateMtgp32)
VKKCC_NO_GENERATOR(curandStateMtgp32_t)
VKKCC_NO_GENERATOR(curandStateSobol32)
VKKCC_NO_GENERATOR(curandStateSobol32_t)
VKKCC_NO_GENERATOR(curandStateSobol64)
VKKCC_NO_GENERATOR(curandStateSobol64_t)
VKKCC_NO_GENERATOR(curandStateScrambledSobol32)
VKKCC_NO_GENERATOR(curandStateScrambledSobol32_t)
VKKCC_NO_GENERATOR(curandStateScrambledSobol64)
VKKCC_NO_GENERATOR(curandStateScrambledSobol64_t)
#undef VKKCC_NO_GENERATOR

template <class State>
__host__ __device__ unsigned curand_poisson(State*, double)
    __attribute__((unavailable("cuRAND's Poisson distribution is not supported")));

namespace vkkcc::random {

// Uniform numbers exclude 0 and include 1.
VKKCC_SHARED float uniform(unsigned bits) { return bits * 0x1p-32f + 0x1p-33f; }
VKKCC_SHARED double uniform(unsigned low, unsigned high) {
  return (low ^ static_cast<unsigned long long>(high) << 21) * 0x1p-53 + 0x1p-54;
}

/// The Box-Muller transform.
VKKCC_SHARED float2 normals(float for_radius, float turns) {
  float radius = sqrtf(-2 * logf(for_radius)), angle = 6.28318531f * turns;
  return {radius * sinf(angle), radius * cosf(angle)};
}
VKKCC_SHARED double2 normals(double for_radius, double turns) {
  double radius = sqrt(-2 * log(for_radius)), angle = 6.283185307179586 * turns;
  return {radius * sin(angle), radius * cos(angle)};
}

template <class State> VKKCC_SHARED double next_53_bits(State* state) {
  unsigned low = curand(state);
  return uniform(low, curand(state));
}

enum spare_kind { no_spare, spare_normal, spare_log_normal };

/// Normal numbers come in pairs. This returns the first, and keeps the second for the next call, if
/// that is of the same kind.
template <class T, class MakePair>
VKKCC_SHARED T one_of_pair(spare_kind wanted, int& kept, T& spare, MakePair make) {
  if (kept == wanted)
    return kept = no_spare, spare;
  auto pair = make();
  kept = wanted;
  spare = pair.y;
  return pair.x;
}

} // namespace vkkcc::random

template <class State> VKKCC_SHARED float curand_uniform(State* state) {
  return vkkcc::random::uniform(curand(state));
}
VKKCC_SHARED double curand_uniform_double(curandStateXORWOW* state) {
  return vkkcc::random::next_53_bits(state);
}
/// As in cuRAND, this one has only 32 random bits.
VKKCC_SHARED double curand_uniform_double(curandStatePhilox4_32_10* state) {
  return (curand(state) + 1.0) * 0x1p-32;
}

template <class State> VKKCC_SHARED float2 curand_normal2(State* state) {
  float first = curand_uniform(state);
  return vkkcc::random::normals(first, curand_uniform(state));
}
template <class State> VKKCC_SHARED double2 curand_normal2_double(State* state) {
  double first = vkkcc::random::next_53_bits(state);
  return vkkcc::random::normals(first, vkkcc::random::next_53_bits(state));
}
template <class State> VKKCC_SHARED float curand_normal(State* state) {
  return vkkcc::random::one_of_pair(vkkcc::random::spare_normal, state->boxmuller_flag,
                                    state->boxmuller_extra, [=] { return curand_normal2(state); });
}
template <class State> VKKCC_SHARED double curand_normal_double(State* state) {
  return vkkcc::random::one_of_pair(vkkcc::random::spare_normal, state->boxmuller_flag_double,
                                    state->boxmuller_extra_double,
                                    [=] { return curand_normal2_double(state); });
}

template <class State>
VKKCC_SHARED float curand_log_normal(State* state, float mean, float deviation) {
  return vkkcc::random::one_of_pair(
      vkkcc::random::spare_log_normal, state->boxmuller_flag, state->boxmuller_extra, [=] {
        float2 pair = curand_normal2(state);
        return make_float2(expf(mean + deviation * pair.x), expf(mean + deviation * pair.y));
      });
}
template <class State>
VKKCC_SHARED double curand_log_normal_double(State* state, double mean, double deviation) {
  return vkkcc::random::one_of_pair(vkkcc::random::spare_log_normal, state->boxmuller_flag_double,
                                    state->boxmuller_extra_double, [=] {
                                      double2 pair = curand_normal2_double(state);
                                      return make_double2(exp(mean + deviation * pair.x),
                                                          exp(mean + deviation * pair.y));
                                    });
}

VKKCC_SHARED float4 curand_uniform4(curandStatePhilox4_32_10* state) {
  using vkkcc::random::uniform;
  uint4 bits = curand4(state);
  return {uniform(bits.x), uniform(bits.y), uniform(bits.z), uniform(bits.w)};
}
VKKCC_SHARED double2 curand_uniform2_double(curandStatePhilox4_32_10* state) {
  uint4 bits = curand4(state);
  return {vkkcc::random::uniform(bits.x, bits.y), vkkcc::random::uniform(bits.z, bits.w)};
}
VKKCC_SHARED float4 curand_normal4(curandStatePhilox4_32_10* state) {
  float4 uniforms = curand_uniform4(state);
  float2 first = vkkcc::random::normals(uniforms.x, uniforms.y);
  float2 second = vkkcc::random::normals(uniforms.z, uniforms.w);
  return {first.x, first.y, second.x, second.y};
}
