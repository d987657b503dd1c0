// A scan must end, with the same bits, in whatever order its workgroups get to run. Here they run
// one at a time, so a tile that comes before its predecessors has to do their work too.
// SwiftShader takes minutes to compile these kernels.
// UNSUPPORTED: on-swiftshader
// RUN: vkkc %s -o %t
// RUN: %python %S/Inputs/scan_progress.py %t
#include <vkk/arrays.h>

using namespace vkk;

/// Elements this large make tiles of 80, blocks of 8 tiles and chapters of 64.
struct padded {
  float value;
  float unused[16];
};

[[vkk::kernel, vkk::workgroup_size(16)]] void one_tile(view<const float, 2> x, view<float> out,
                                                       view<unsigned> published, int tile) {
  auto add = [](const padded& a, const padded& b) { return padded{a.value + b.value, {}}; };
  auto operand = detail::operand_of(map([](float value) { return padded{value, {}}; }, x));
  auto emit = [=](index_t position, const padded& total) { out[position] = total.value; };
  using pass = detail::row_scan<decltype(add), decltype(operand), decltype(emit)>;
  static_assert(pass::invocations == 16 && pass::capacity == 80);
  pass{add, operand, emit, x.extent(1), pass::capacity, true, {published.data()}}.finish(tile);
}
