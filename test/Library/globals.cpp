// Globals that no kernel writes are constants, whatever fills them.
// ALSO-ON-OPENCL:
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py --device-flags=-O0 %s %t %cxx
#include "Inputs/results.h"

#include <array>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables,cert-err58-cpp)
namespace {

int steps[] = {5, 6, 7, 8};
const char* names[] = {"ab", "cde"};
int* chosen = &steps[2];
const float root = std::sqrt(float(steps[0]));

int twice(int x) { return 2 * x; }
int negated(int x) { return -x; }
int (*handlers[])(int) = {twice, negated};

struct Checksums {
  Checksums() {
    for (unsigned byte = 0; byte < 256; ++byte) {
      table[byte] = byte;
      for (int bit = 0; bit < 8; ++bit)
        table[byte] = table[byte] >> 1 ^ ((table[byte] & 1) != 0 ? 0xedb88320 : 0);
    }
  }
  unsigned table[256];
} checksums;

const std::vector<int> squares = [] {
  std::vector<int> all;
  for (int i = 0; i < 20; ++i)
    all.push_back(i * i); // NOLINT(performance-inefficient-vector-operation): it should grow.
  return all;
}();

const std::map<int, std::string> words = {{1, "one"}, {2, "a word too long to stay in the string"}};

// No kernel uses it, so it does no harm.
[[maybe_unused]] const char* const home = std::getenv("HOME");

float wave(int at) {
  static const std::array<float, 16> table = [] {
    std::array<float, 16> values{};
    for (int i = 0; i < 16; ++i)
      values[i] = std::sin(float(i) * root);
    return values;
  }();
  return table[at];
}

thread_local int visits = 3;

} // namespace
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables,cert-err58-cpp)

[[vkk::kernel]] void plain(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  put(steps[in[0] & 3], names[in[1] & 1][1], chosen[in[2] & 1], handlers[in[3] & 1](in[4]));
}

[[vkk::kernel]] void constructed(Inputs inputs, vkk::view<int, 2> exact,
                                 vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  put(checksums.table[in[0] & 255], root, wave(in[1] & 15), squares[in[2] & 15], squares.size());
  if (auto found = words.find(in[3] & 3); found != words.end())
    put(found->second);
}

// The host runs all invocations on one thread, so these are set before they are read.
[[vkk::kernel]] void private_ones(Inputs inputs, vkk::view<int, 2> exact,
                                  vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  errno = 0;
  if (in[0] < 0)
    errno = EDOM;
  visits = in[1];
  for (int i = 0; i < (in[2] & 3); ++i)
    ++visits;
  put(errno, visits);
}
