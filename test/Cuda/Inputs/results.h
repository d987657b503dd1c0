// For tests in which every thread reports many numbers, and the host says what each should be.
#pragma once

#include "check.h"

/// A number that looks random, from -50 to 50.
__host__ __device__ inline int sample(int index) { return (index * 7919 + 13) % 101 - 50; }

__device__ inline int linear_thread() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

/// Each `put` fills the next row of a table, in which a thread has `Items` columns in a row.
struct Table {
  int* next;
  int width;

  __device__ void put(int value) {
    next[linear_thread()] = value;
    next += width;
  }
  template <class T, int Items> __device__ void put(const T (&items)[Items]) {
    for (int item = 0; item < Items; ++item)
      next[linear_thread() * Items + item] = static_cast<int>(items[item]);
    next += width;
  }
};

/// What `EXPECT` takes where a result is unspecified.
constexpr int any_value = -0x7fffffff;

class Results {
public:
  explicit Results(int width) : width_(width), memory_(std::size_t(width) * 64) {}

  Table table() const { return {memory_.data(), width_}; }

  template <class Expected> void expect(int line, int count, Expected expected) {
    if (values_.empty())
      values_ = memory_.read();
    for (int index = 0; index < count; ++index) {
      int wanted = expected(index), found = values_.at(row_ * width_ + index);
      if (wanted != any_value && found != wanted) {
        std::fprintf(stderr, "line %d: result %d is %d, not %d\n", line, index, found, wanted);
        std::exit(1);
      }
    }
    ++row_;
  }

private:
  int width_, row_ = 0;
  DeviceArray<int> memory_;
  std::vector<int> values_;
};

/// Checks the first `count` numbers of the next row against an expression of their index `i`.
#define EXPECT(results, count, ...)                                                                \
  (results).expect(__LINE__, count, [&](int i) -> int { return __VA_ARGS__; })

/// `start`, combined in order with `value(i)` for `i` from `first` up to but not including `end`.
template <class T, class Value, class Op> T fold(int first, int end, T start, Value value, Op op) {
  for (int index = first; index < end; ++index)
    start = op(start, value(index));
  return start;
}

inline int sum_of_samples(int first, int end) {
  return fold(first, end, 0, sample, [](int a, int b) { return a + b; });
}
inline int max_of_samples(int first, int end) {
  return fold(first, end, -50, sample, [](int a, int b) { return a > b ? a : b; });
}

/// The function x -> scale * x + shift, modulo 256. Composing them shows any change of order.
struct Affine {
  unsigned char scale, shift;
  __host__ __device__ int code() const { return scale * 256 + shift; }
};
struct Compose {
  __host__ __device__ Affine operator()(const Affine& first, const Affine& then) const {
    return {static_cast<unsigned char>(first.scale * then.scale),
            static_cast<unsigned char>(first.shift * then.scale + then.shift)};
  }
};
__host__ __device__ inline Affine affine(int index) {
  return {static_cast<unsigned char>(sample(index) | 1), static_cast<unsigned char>(index)};
}
inline int composed(int first, int end, Affine start = {1, 0}) {
  return fold(first, end, start, affine, Compose()).code();
}
