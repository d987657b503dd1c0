// Records that hold the types of libraries have the layout that the host's compiler gives them.
// ALSO-ON-OPENCL:
// RUN: %python %S/../Language/Inputs/same_as_host.py -isystem %prefix/include/eigen3 %s %t %cxx
#include "Inputs/results.h"

#include <Eigen/Core>
#include <array>
#include <bitset>
#include <chrono>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <optional>
#include <type_traits>
#include <variant>

struct [[gnu::aligned]] MostAligned {
  char first;
};
struct Biggest {
  alignas(__BIGGEST_ALIGNMENT__) char first;
};
struct ForNew {
  alignas(__STDCPP_DEFAULT_NEW_ALIGNMENT__) char first;
};
struct Bits {
  char a : 3;
  long b : 40;
  short : 0;
  bool c : 1;
};
using Floats4 [[gnu::vector_size(16)]] = float;
using Shorts4 [[gnu::vector_size(8)]] = short;

template <class T> struct Holder {
  char first;
  T held;
};

template <class... T> void put_layouts(Results& put) {
  (put(sizeof(T), sizeof(Holder<T>) - sizeof(T)), ...);
}

[[vkk::kernel]] void layouts(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  Results put(exact, close);
  put(inputs(vkk::global_id(), 0));
  put_layouts<std::max_align_t, MostAligned, Biggest, ForNew, Bits, Floats4, Shorts4>(put);
  put_layouts<std::aligned_storage_t<16>, std::aligned_storage_t<40>>(put);
  put_layouts<wchar_t, std::int_fast16_t, std::intmax_t, std::time_t, std::ldiv_t>(put);
  put_layouts<std::optional<char>, std::optional<double>, std::complex<double>, std::bitset<70>,
              std::array<short, 3>, std::pair<char, long>, std::chrono::seconds,
              std::chrono::minutes>(put);
  put_layouts<std::variant<char, bool>, std::variant<short, char>, std::variant<int, double>>(put);
  put_layouts<Eigen::Vector2f, Eigen::Vector3f, Eigen::Vector4f, Eigen::Vector2d, Eigen::Matrix4d,
              Eigen::Matrix<float, 4, 1, Eigen::DontAlign>, Eigen::Matrix<short, 8, 1>>(put);
}
