// Scans along an axis that is not the last. An invocation walks down one column, so that neighbours
// read neighbouring elements. If the columns are too few to fill a device they are cut into parts,
// whose totals are found and scanned first.
#pragma once

#include <vkk/arrays/ordering/device/row_scan.h>

namespace vkk::detail {

template <int Axis, class Combine, class Operand> struct column_parts {
  using T = typename Operand::value_type;
  /// So many loads are in flight at once.
  static constexpr int batch = sizeof(T) <= 8 ? 8 : 2;

  Combine combine;
  Operand operand;
  index_t columns;
  index_t parts; ///< Of each column.
  index_t part_length;

  /// Calls `body(column, part)` in an invocation for each part.
  void for_each(const char* purpose, const auto& body) const {
    index_t across = columns, count = columns * parts;
    dispatch<pass_invocations>(purpose, parts_for(count, pass_invocations), [=] {
      index_t first = group_id() * pass_invocations;
      if (local_id() < count - first)
        body((first + local_id()) % across, (first + local_id()) / across);
    });
  }

  /// Calls `visit(position, total so far)` for each element of a part, and gives its total.
  T walk(index_t column, index_t part, const auto& visit) const {
    index_t length = operand.shape.along[Axis], step = operand.shape.product(Axis + 1);
    index_t start = part * part_length, count = lesser(part_length, length - start);
    index_t first = (column / step * length + start) * step + column % step;
    auto index = operand.shape.locate(first);
    in_words<T> total{};
    for (index_t done = 0; done < count; done += batch) {
      in_words<T> values[batch];
      VKK_UNROLL
      for (int item = 0; item < batch; ++item)
        values[item] = operand.at(index.with(Axis, start + lesser(done + item, count - 1)));
      VKK_UNROLL
      for (int item = 0; item < batch; ++item) {
        if (done + item < count) {
          total = done + item == 0 ? values[item].get() : combine(total.get(), values[item].get());
          visit(first + (done + item) * step, total.get());
        }
      }
    }
    return total.get();
  }
};

template <int Axis, class Combine, class Operand, class Emit>
void scan_columns(const Combine& combine, const Operand& operand, const Emit& emit) {
  using T = typename Operand::value_type;
  constexpr index_t enough_columns = 1 << 16, wanted_parts = 1 << 18, shortest_part = 64;
  index_t length = operand.shape.along[Axis];
  index_t columns = operand.size() / greater(length, 1);
  index_t cuts = columns >= enough_columns ? 1 : wanted_parts / greater(columns, 1);
  index_t part_length = greater(parts_for(length, cuts), shortest_part);
  index_t parts = parts_for(length, part_length);
  column_parts<Axis, Combine, Operand> pass{combine, operand, columns, parts, part_length};

  index_t kept = parts > 1 ? columns * parts : 0;
  T* carries = vkk::empty<T>(kept).data();
  if (parts > 1) {
    auto totals = vkk::empty<T>(kept);
    pass.for_each("finds the totals of parts of columns", [=](index_t column, index_t part) {
      totals[column * pass.parts + part] = pass.walk(column, part, ignore_result());
    });
    scan_rows(combine, operand_of(totals), parts, store_at_position<T>{carries});
  }
  pass.for_each("scans columns", [=](index_t column, index_t part) {
    in_words<T> carry{};
    if (part > 0)
      carry = carries[column * pass.parts + part - 1];
    pass.walk(column, part, [&](index_t position, const T& total) {
      emit(position, part > 0 ? pass.combine(carry.get(), total) : total);
    });
  });
}

} // namespace vkk::detail
