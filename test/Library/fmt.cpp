// {fmt} compiles unmodified, and writes what it does on the host.
// SLOW: the driver takes long to compile it.
// RUN: %python %S/../Language/Inputs/same_as_host.py -isystem %prefix/include %s %t %cxx
#include "Inputs/results.h"

#define FMT_HEADER_ONLY
#include <fmt/format.h>

[[vkk::kernel]] void formats(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  char text[128];
  const char* end = fmt::format_to(+text, "{:>6}|{:#x}|{}|{:.3f}|{:*^9}", in[0], in[1] & 255,
                                   float(in[2]) / 8, in[3] / 7.0, in[4] > 0 ? "up" : "down");
  put(std::string_view(text, end));
}
