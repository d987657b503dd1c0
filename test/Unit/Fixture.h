// What the runtime's tests share. VKK_BACKEND picks the back end, and VKK_TEST_BUNDLE names the
// bundle built from test/Runtime/Inputs/kernels.cpp.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <vkk/runtime.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>

using Ints = std::vector<int>;
using Words = std::vector<unsigned>;
using Floats = std::vector<float>;
using vkk::Array;
using vkk::ErrorCode;

inline std::string required_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr)
    throw std::runtime_error(std::string(name) + " is not set; run this through lit");
  return value;
}

/// Null removes it.
inline void set_variable(const char* name, const char* value) {
#ifdef _WIN32
  _putenv_s(name, value != nullptr ? value : "");
#else
  value != nullptr ? setenv(name, value, 1) : unsetenv(name);
#endif
}

/// Sets an environment variable for as long as it lives.
class ScopedVariable {
public:
  ScopedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* old = std::getenv(name))
      old_ = old;
    set_variable(name, value.c_str());
  }
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable() { set_variable(name_, old_ ? old_->c_str() : nullptr); }

private:
  const char* name_;
  std::optional<std::string> old_;
};

struct Fixture {
  vkk::Bundle bundle = vkk::Bundle::load(required_variable("VKK_TEST_BUNDLE"));
  vkk::Device device = vkk::Device::open();
  vkk::Queue queue = device.queue();

  vkk::Kernel kernel(std::string_view name) const { return bundle.kernel(name); }
};

inline Ints counting(std::size_t count) {
  Ints values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

template <class Action> void check_error(ErrorCode code, const std::string& text, Action action) {
  try {
    action();
    FAIL_CHECK("expected an error with: " << text);
  } catch (const vkk::Error& error) {
    CHECK(error.code() == code);
    CHECK_THAT(error.what(), Catch::Matchers::ContainsSubstring(text));
  }
}

#define CHECK_ERROR(code, text, ...) check_error(ErrorCode::code, text, [&] { __VA_ARGS__; })
#define CHECK_REFUSED(text, ...) CHECK_ERROR(invalid_argument, text, __VA_ARGS__)
