// The passes from which scans, sorts and scatters are made. Each gives its results to a callable,
// `emit`, in any order. A callable must capture by value, and must not write what the pass reads.
//
//   for_each_position(purpose, count, body)
//     calls `body(position)` for each position below `count`.
//   scan_rows(combine, operand, length, emit)
//     cuts the operand into rows of `length` positions, and calls `emit(position, total so far)`.
//   scan_columns<Axis>(combine, operand, emit)
//     does so along an axis.
//   sort_rows<Order>(operand, length, key_bytes, emit)
//     sorts rows of `length` positions, and calls `emit(row, rank, value, old column)`. The keys
//     differ only in their lowest `key_bytes` bytes.
//   sort_pieces<Order>(operand, length, piece, kept, emit)
//     does so for each `piece` columns of each row, at most `largest_piece`, and gives the first
//     `kept` of each. Ranks count from the start of the row.
//   count_into(operand, size, add)
//     takes an operand of `increment`s, and calls `add(position, amount)` so that each position
//     below `size` gets the sum of its amounts. Calls for one position may run at the same time.
#pragma once

#ifdef __VKKC__
#include <vkk/arrays/ordering/device/column_scan.h>
#include <vkk/arrays/ordering/device/histogram.h>
#include <vkk/arrays/ordering/device/radix_sort.h>
#else
#include <vkk/arrays/ordering/host_passes.h>
#endif
