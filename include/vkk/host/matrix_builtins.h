// Cooperative matrices on the host, in any shape. Element k of the tile, counting along rows, is
// held by lane `k % lanes`. The lanes are the invocations of a subgroup, or of the workgroup.
#pragma once

#include <vkk/common/half.h>
#include <vkk/host/subgroup_builtins.h>

namespace vkk::builtin {

/// One lane's elements, as bits. It owns no heap memory, which a fault would leak.
struct matrix_handle {
  static constexpr int capacity = 256;
  unsigned bits[capacity];
};

} // namespace vkk::builtin

namespace vkk::host::detail {

/// How the elements of one matrix type are dealt out and encoded.
class matrix_format : public builtin::matrix_type {
  using enum builtin::matrix_component;

public:
  explicit matrix_format(int type)
      : matrix_type(from_code(type)), lanes_(of_workgroup ? scheduler::current().workgroup_size()
                                                          : scheduler::current().subgroup_size) {}

  /// Faults unless the running invocation can hold its part.
  int length(int lane) const {
    if (scheduler::current().workgroup_size() % lanes_ != 0)
      builtin::fault("matrices need a workgroup size that is a multiple of the subgroup size");
    if (rows * columns > lanes_ * builtin::matrix_handle::capacity)
      builtin::fault("the matrix is too large for so few invocations");
    return (rows * columns - lane + lanes_ - 1) / lanes_;
  }
  int length() const { return length(own_lane()); }

  int row(int lane, int index) const { return (index * lanes_ + lane) / columns; }
  int column(int lane, int index) const { return (index * lanes_ + lane) % columns; }
  int lane_of(int row, int column) const { return (row * columns + column) % lanes_; }
  int index_of(int row, int column) const { return (row * columns + column) / lanes_; }

  std::size_t element_bytes() const {
    return component == i8 || component == u8 ? 1 : component == f16 || component == bf16 ? 2 : 4;
  }

  std::ptrdiff_t byte_offset(int index, int stride, bool column_major) const {
    std::ptrdiff_t down = row(own_lane(), index), across = column(own_lane(), index);
    return (column_major ? across * stride + down : down * stride + across) *
           static_cast<std::ptrdiff_t>(element_bytes());
  }

  bool is_integer() const { return component != f16 && component != bf16 && component != f32; }

  double decode(unsigned bits) const {
    switch (component) {
    case f16: return vkk::detail::widen_half(bits);
    case bf16: return vkk::detail::widen_bfloat16(bits);
    case f32: return __builtin_bit_cast(float, bits);
    case i8: return static_cast<signed char>(bits);
    case u8: return bits & 0xff;
    case i32: return static_cast<int>(bits);
    case u32: return bits;
    }
    return 0;
  }

  unsigned encode(double value) const {
    switch (component) {
    case f16: return half(value).bits;
    case bf16: return bfloat16(value).bits;
    case f32: return __builtin_bit_cast(unsigned, static_cast<float>(value));
    default: return static_cast<unsigned>(static_cast<long long>(value));
    }
  }

  /// An integer element extended to a word, in which arithmetic wraps.
  unsigned extend(unsigned bits) const { return encode(decode(bits)); }

  int own_lane() const { return scheduler::current().local_index() % lanes_; }

  void wait_for_lanes() const { of_workgroup ? builtin::barrier() : builtin::subgroup_barrier(); }

private:
  int lanes_;
};

struct matrix_product {
  matrix_format a_format, b_format, format;
  const builtin::matrix_handle *a, *b, *c;

  /// Sums in double and rounds once. Devices differ here, in order and precision.
  static unsigned element(std::span<const matrix_product* const> lanes, int lane, int index) {
    const matrix_product& own = *lanes[static_cast<std::size_t>(lane)];
    auto fetch = [&](auto operand, const matrix_format& format, int row, int column) {
      const matrix_product& holder = *lanes[static_cast<std::size_t>(format.lane_of(row, column))];
      return format.decode((holder.*operand)->bits[format.index_of(row, column)]);
    };
    double total = own.format.decode(own.c->bits[index]);
    for (int k = 0; k < own.a_format.columns; ++k)
      total += fetch(&matrix_product::a, own.a_format, own.format.row(lane, index), k) *
               fetch(&matrix_product::b, own.b_format, k, own.format.column(lane, index));
    return own.format.encode(total);
  }

  static builtin::matrix_handle part(std::span<const matrix_product* const> lanes, int lane) {
    builtin::matrix_handle result{};
    int length = lanes[static_cast<std::size_t>(lane)]->format.length(lane);
    for (int index = 0; index < length; ++index)
      result.bits[index] = element(lanes, lane, index);
    return result;
  }

  builtin::matrix_handle part_in_workgroup() const {
    auto count = static_cast<std::size_t>(scheduler::current().workgroup_size());
    auto& lanes = scheduler::current().matrix_products;
    lanes.resize(count);
    lanes[static_cast<std::size_t>(format.own_lane())] = this;
    builtin::barrier();
    builtin::matrix_handle result = part(lanes, format.own_lane());
    builtin::barrier();
    return result;
  }
};

} // namespace vkk::host::detail

namespace vkk::builtin {

/// So that host mode tests the code that every device can run.
inline bool has_workgroup_matrices() { return false; }

inline int matrix_length(int type) { return host::detail::matrix_format(type).length(); }

inline unsigned matrix_extract(int /*type*/, const matrix_handle& value, int index) {
  return value.bits[index];
}

inline matrix_handle matrix_insert(int /*type*/, matrix_handle value, int index, unsigned bits) {
  value.bits[index] = bits;
  return value;
}

inline matrix_handle matrix_fill(int type, unsigned bits) {
  matrix_handle result{};
  for (int index = 0, length = matrix_length(type); index < length; ++index)
    result.bits[index] = bits;
  return result;
}

// The barriers make a load or a store one step of all the lanes, as on a device.

inline matrix_handle matrix_load(const void* first, int type, int stride, bool column_major) {
  host::detail::matrix_format format(type);
  matrix_handle result{};
  format.wait_for_lanes();
  for (int index = 0, length = format.length(); index < length; ++index)
    std::memcpy(&result.bits[index],
                static_cast<const char*>(first) + format.byte_offset(index, stride, column_major),
                format.element_bytes());
  format.wait_for_lanes();
  return result;
}

inline void matrix_store(void* first, int type, int stride, bool column_major,
                         const matrix_handle& value) {
  host::detail::matrix_format format(type);
  format.wait_for_lanes();
  for (int index = 0, length = format.length(); index < length; ++index)
    std::memcpy(static_cast<char*>(first) + format.byte_offset(index, stride, column_major),
                &value.bits[index], format.element_bytes());
  format.wait_for_lanes();
}

inline matrix_handle matrix_multiply_add(int type, int a_type, int b_type, const matrix_handle& a,
                                         const matrix_handle& b, const matrix_handle& c) {
  using host::detail::matrix_format;
  using host::detail::matrix_product;
  matrix_product own{matrix_format(a_type), matrix_format(b_type), matrix_format(type), &a, &b, &c};
  if (own.format.of_workgroup)
    return own.part_in_workgroup();
  subgroup_barrier();
  return host::detail::meet_lanes<matrix_handle>(
      own, [](std::size_t lane, auto lanes) { return matrix_product::part(lanes, int(lane)); });
}

inline matrix_handle matrix_combine(int type, operation op, matrix_handle a,
                                    const matrix_handle& b) {
  host::detail::matrix_format format(type);
  for (int index = 0, length = format.length(); index < length; ++index) {
    unsigned& left = a.bits[index];
    unsigned right = b.bits[index];
    if (format.is_integer() && op != operation::div)
      left = host::detail::combine(op, format.extend(left), format.extend(right));
    else if (format.is_integer() && format.extend(right) == 0)
      left = 0;
    else
      left = format.encode(host::detail::combine(op, format.decode(left), format.decode(right)));
  }
  return a;
}

inline matrix_handle matrix_convert(int type, int from_type, matrix_handle value) {
  host::detail::matrix_format to(type), from(from_type);
  for (int index = 0, length = to.length(); index < length; ++index)
    value.bits[index] = to.encode(from.decode(value.bits[index]));
  return value;
}

} // namespace vkk::builtin
