// Exports a function template of namespace vkk::math under C's names for float and double.
#pragma once

#define VKK_EXPORT_UNARY(name)                                                                     \
  extern "C" float __vkk_##name##f(float x) { return vkk::math::name(x); }                         \
  extern "C" double __vkk_##name(double x) { return vkk::math::name(x); }

#define VKK_EXPORT_BINARY(name)                                                                    \
  extern "C" float __vkk_##name##f(float x, float y) { return vkk::math::name(x, y); }             \
  extern "C" double __vkk_##name(double x, double y) { return vkk::math::name(x, y); }
