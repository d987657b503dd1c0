// What a case of the wide suite uses to make its arrays and to time its kernel.
#pragma once

#if defined(__CUDACC__)
#include "on_cuda.h"
#elif defined(WIDE_BUNDLE)
#include "on_descriptors.h"
#else
#include "on_host.h"
#endif

#include <cmath>
#include <cstdint>
#include <functional>
#include <random>
#include <type_traits>
#include <vector>

class Run {
public:
  Run(const char* name, bool is_small) : name(name), is_small(is_small) {}
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run();

  int size(int on_gpu, int on_cpu) const { return is_small ? on_cpu : on_gpu; }

  /// Any bits, or with a limit the numbers below it.
  template <class T> std::vector<T> integers(size_t count, uint64_t limit = 0) {
    std::vector<T> values(count);
    for (T& value : values)
      value = T(limit ? engine() % limit : engine());
    return values;
  }

  template <class T> std::vector<T> reals(size_t count, T low, T high) {
    std::vector<T> values(count);
    for (T& value : values)
      value = low + (high - low) * T(double(engine() >> 11) * 0x1p-53);
    return values;
  }

  template <class T> const T* input(const std::vector<T>& values) {
    return static_cast<T*>(upload(values.data(), values.size() * sizeof(T)));
  }

  /// It is filled with zeros before each launch, and compared after the last.
  template <class T> T* output(size_t count) {
    Element element = std::is_same_v<T, float>    ? Element::single
                      : std::is_same_v<T, double> ? Element::twice
                                                  : Element::exact;
    outputs.push_back({upload(nullptr, count * sizeof(T)), count * sizeof(T), element});
    return static_cast<T*>(outputs.back().memory);
  }

  template <class... Parameters, class... Arguments>
  void time(void (*kernel)(Parameters...), dim3 grid, dim3 block, Arguments... arguments) {
    repeat([&] { platform::launch(name, kernel, grid, block, Parameters(arguments)...); });
  }

  /// One thread for each of `count` items.
  template <class Kernel, class... Arguments>
  void time_each(Kernel kernel, size_t count, Arguments... arguments) {
    time(kernel, dim3(unsigned((count + 255) / 256)), dim3(256), arguments...);
  }

  /// One line of JSON.
  void print() const;

private:
  enum class Element : uint8_t { exact, single, twice };
  struct Output {
    void* memory;
    size_t bytes;
    Element element;
  };

  void* upload(const void* values, size_t bytes);
  void repeat(const std::function<void()>& launch);

  const char* name;
  bool is_small;
  std::mt19937_64 engine;
  std::vector<void*> allocations;
  std::vector<Output> outputs;
  double milliseconds = 0;
};

bool add_case(const char* name, void (*body)(Run&));

/// Its kernel must have the same name.
#define CASE(name)                                                                                 \
  static void case_##name(Run& run);                                                               \
  [[maybe_unused]] static const bool has_##name = add_case(#name, case_##name);                    \
  static void case_##name(Run& run)
