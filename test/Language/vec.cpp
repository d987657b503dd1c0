// vec works lane by lane, and vkk's math functions work on it, also beside <cmath>.
// ALSO-ON-OPENCL:
// RUN: %python %S/Inputs/vec.py %s %t %cxx
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <type_traits>
#include <vkk/kernel.h>

using namespace vkk;
using float4 = vec<float, 4>;

static_assert(sizeof(float4) == 16 && alignof(float4) == 16 && std::is_trivial_v<float4>);
static_assert(sizeof(vec<float, 3>) == 12 && alignof(vec<float, 3>) == 4);
static_assert(alignof(vec<half, 8>) == 16);
static_assert((vec(1, 2, 3) * 2 + vec<int, 3>(1))[2] == 7);
static_assert(std::is_same_v<decltype(float4() * 0.5), float4>);
static_assert(std::is_same_v<decltype(vkk::pow(2.0F, 2)), float>);
static_assert(std::is_same_v<decltype(vkk::pow(2.0F, 2.0)), double>);
static_assert(std::is_same_v<decltype(sqrt(half())), float>);
static_assert(std::is_same_v<decltype(sqrt(2)), double> &&
              std::is_same_v<decltype(sqrt(2.0F)), float>);
static_assert(std::is_same_v<decltype(abs(2)), int> && std::is_same_v<decltype(abs(2.0)), double>);

[[vkk::kernel]] void floats(view<const float, 2> in, int lane, view<float, 2> words) {
  const auto* given = reinterpret_cast<const float4*>(in.data());
  auto* out = reinterpret_cast<float4*>(words.data());
  float4 a = given[0], b = given[1], odd = given[2];
  *out++ = a + b * 2 - 1 / b;
  *out++ = -a;
  *out++ = {a.w, b.z, dot(a, b), sum(a)};
  *out++ = float4(a[lane]);
  *out = b;
  (*out++)[lane] -= 3;
  *out++ = float4(vec<half, 4>(a) * vec<half, 4>(b));
  *out++ = clamp(a, -1.0F, b);
  *out++ = minimum(odd, a);
  *out++ = maximum(a, odd);
  *out++ = float4(isnan(odd)) + 2 * float4(isinf(odd)) + 4 * float4(signbit(odd));
  *out++ = {float(a == b), float(a == given[0]), min(a.x, b.x), max(a.y, 2)};
  *out++ = fma(a, b, a);
  *out++ = floor(a) + abs(a);
  *out++ = sqrt(b) + rsqrt(b);
  *out++ = pow(b, a) + exp(a) + atan2(a, b);
  *out++ = {sin(a.x), log(b.y), hypot(a.z, b.z), fabs(a.y)};
}

[[vkk::kernel]] [[vkk::workgroup_size(3, 1, 1)]] void integers(view<const int> in,
                                                               view<int, 2> out) {
  int me = local_id();
  auto common = shared<vec<int, 3>, 1>();
  common[0][me] = in[me];
  barrier();
  vec<int, 3> a = common[0];
  auto [x, y, z] = ((a << 2 ^ ~a) | (a >> 1 & 12)) % 50 + abs(a) / 2;
  vec<std::uint8_t, 8> bytes(static_cast<std::uint8_t>(x));
  bytes[me + 5] = 200;
  bytes += bytes;
  vec<std::int8_t, 4> small(x, y, z, -128);
  vec<std::uint8_t, 4> large(255, a.x, a.y, a.z);
  int results[] = {x,
                   y,
                   z,
                   sum(bytes),
                   dot4(small, small),
                   dot4(small, large),
                   dot4(large, small),
                   dot4<std::uint8_t>(0xff010203, unsigned(a.x))};
  out[me] = view(results);
}
