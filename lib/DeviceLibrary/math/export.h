// Exports a function template of namespace vkk::math under C's names for float and double.
#pragma once

#define VKK_EXPORT_UNARY(name)                                                                     \
  extern "C" float __vkk_##name##f(float x) { return vkk::math::name(x); }                         \
  extern "C" double __vkk_##name(double x) { return vkk::math::name(x); }

#define VKK_EXPORT_BINARY(name)                                                                    \
  extern "C" float __vkk_##name##f(float x, float y) { return vkk::math::name(x, y); }             \
  extern "C" double __vkk_##name(double x, double y) { return vkk::math::name(x, y); }

// `__vkk_NAME_quick` is the function's common path, `quick_NAME`. The compiler gives neighbouring
// calls of these one branch between them.
#define VKK_EXPORT_QUICK(symbol, T, call, ...)                                                     \
  extern "C" T symbol(__VA_ARGS__, bool *is_certain) {                                             \
    auto result = vkk::math::call;                                                                 \
    *is_certain = result.is_certain;                                                               \
    return result.value;                                                                           \
  }

#define VKK_EXPORT_QUICK_UNARY(name)                                                               \
  VKK_EXPORT_UNARY(name)                                                                           \
  VKK_EXPORT_QUICK(__vkk_##name##f_quick, float, quick_##name(x), float x)                         \
  VKK_EXPORT_QUICK(__vkk_##name##_quick, double, quick_##name(x), double x)

#define VKK_EXPORT_QUICK_BINARY(name)                                                              \
  VKK_EXPORT_BINARY(name)                                                                          \
  VKK_EXPORT_QUICK(__vkk_##name##f_quick, float, quick_##name(x, y), float x, float y)             \
  VKK_EXPORT_QUICK(__vkk_##name##_quick, double, quick_##name(x, y), double x, double y)
