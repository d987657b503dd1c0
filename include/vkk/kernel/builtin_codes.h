// The constants that the kernel headers pass to the compiler's builtins.
#pragma once

namespace vkk::builtin {

enum class id_kind : int {
  global_id,
  global_size,
  local_id,
  local_size,
  group_id,
  group_count,
  subgroup_size,
  subgroup_lane,
  subgroup_id,
  subgroup_count,
};

/// How two values combine, in atomics, subgroup reductions and matrix arithmetic.
/// `min` and `max` are signed for integers, and for floats ignore a NaN as `fmin` does.
enum class operation : int {
  add,
  sub,
  mul,
  div,
  min,
  max,
  unsigned_min,
  unsigned_max,
  bit_and,
  bit_or,
  bit_xor,
  load,
  store,
  exchange,
  compare_exchange,
  /// CUDA's counters, which go round from 0 to the operand. That must be below 2^32 - 1.
  count_up,
  count_down,
};

/// The values of `std::memory_order`.
enum class order : int { relaxed, consume, acquire, release, acq_rel, seq_cst };

enum class scope : int { subgroup, workgroup, device };

enum class scan_kind : int { reduce, inclusive, exclusive };

enum class shuffle_kind : int { index, bit_xor, up, down, first };

enum class vote_kind : int { any, all, elect };

enum class matrix_use : int { a, b, accumulator };

enum class matrix_component : int { f16, bf16, f32, i8, u8, i32, u32 };

/// A cooperative matrix type, as one constant.
struct matrix_type {
  matrix_component component;
  matrix_use use;
  int rows;
  int columns;
  bool of_workgroup = false;

  constexpr int code() const {
    return int(component) | int(use) << 4 | int(of_workgroup) << 7 | rows << 8 | columns << 20;
  }

  static constexpr matrix_type from_code(int code) {
    return {matrix_component(code & 15), matrix_use(code >> 4 & 7), code >> 8 & 4095, code >> 20,
            (code >> 7 & 1) != 0};
  }
};

} // namespace vkk::builtin
