// The passes of passes.h, for host mode.
#pragma once

#include <vkk/arrays/ordering/operand.h>

#include <algorithm>

namespace vkk::detail {

void for_each_position(const char* /*purpose*/, index_t count, const auto& body) {
  for (index_t position = 0; position < count; ++position)
    body(position);
}

/// Scans the `length` positions `first`, `first + step` and so on. It combines in pairs, so that
/// as on a device the rounding error grows far more slowly than the length.
template <class T>
void scan_line(const auto& combine, const auto& operand, index_t first, index_t step,
               index_t length, const auto& emit, view<T, 2> runs) {
  // For each bit that is set in `done`: the total of that many elements, and of all up to their
  // end.
  auto run_total = runs[0], up_to_run = runs[1];
  for (index_t done = 0; done < length; ++done) {
    T total = operand[first + done * step];
    int level = 0;
    for (; (done >> level & 1) != 0; ++level)
      total = combine(run_total[level], total);
    run_total[level] = total;
    if (auto earlier = static_cast<unsigned_long>(done >> level); earlier != 0)
      total = combine(up_to_run[level + __builtin_ctzll(earlier)], total);
    up_to_run[level] = total;
    emit(first + done * step, total);
  }
}

template <class Operand>
void scan_lines(const auto& combine, const Operand& operand, index_t length, index_t step,
                const auto& emit) {
  auto runs = vkk::empty<typename Operand::value_type>(2, 8 * sizeof(index_t));
  for (index_t block = 0; block < operand.size(); block += length * step)
    for (index_t offset = 0; offset < step; ++offset)
      scan_line(combine, operand, block + offset, step, length, emit, runs.as_view());
}

void scan_rows(const auto& combine, const auto& operand, index_t length, const auto& emit) {
  scan_lines(combine, operand, length, 1, emit);
}

template <int Axis> void scan_columns(const auto& combine, const auto& operand, const auto& emit) {
  scan_lines(combine, operand, operand.shape.along[Axis], operand.shape.product(Axis + 1), emit);
}

template <class Order, class Operand>
void sort_pieces(const Operand& operand, index_t length, index_t piece, index_t kept,
                 const auto& emit) {
  auto values = vkk::empty<typename Operand::value_type>(length);
  auto columns = vkk::empty<index_t>(length);
  auto precedes = [&](index_t a, index_t b) {
    return Order::key(values[a]) < Order::key(values[b]);
  };
  for (index_t row = 0; row < parts_for(operand.size(), length); ++row) {
    for (index_t column = 0; column < length; ++column) {
      values[column] = operand[row * length + column];
      columns[column] = column;
    }
    for (index_t first = 0; first < length; first += lesser(piece, length - first))
      std::stable_sort(columns.data() + first,
                       columns.data() + first + lesser(piece, length - first), precedes);
    for (index_t rank = 0; rank < length; ++rank)
      if (rank % piece < kept)
        emit(row, rank, values[columns[rank]], columns[rank]);
  }
}

template <class Order>
void sort_rows(const auto& operand, index_t length, int /*key_bytes*/, const auto& emit) {
  sort_pieces<Order>(operand, length, length, length, emit);
}

void count_into(const auto& operand, index_t /*size*/, const auto& add) {
  for (index_t position = 0; position < operand.size(); ++position)
    if (auto term = operand[position]; term.position >= 0)
      add(term.position, term.amount);
}

} // namespace vkk::detail
