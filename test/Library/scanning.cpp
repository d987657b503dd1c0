// sscanf, strtok and std::stoi's family read what they do on the host.
// SLOW: drivers take long to compile these kernels.
// RUN: export GALLIVM_PERF=nopt
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
#include "Inputs/results.h"

#include <bit>
#include <cstdio>
#include <cstring>
#include <string>

// NOLINTBEGIN(cert-err34-c): these functions are what is tested.
[[vkk::kernel]] void scans(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  Results put(exact, close);
  constexpr const char* texts[] = {"12 -0x1f 017",
                                   "  -7,250 , 9",
                                   "12345678",
                                   "",
                                   "   ",
                                   "x",
                                   "1.5e3 -2.25",
                                   "5% of ab]c-d",
                                   "key=some value;9",
                                   "0.1 0.1",
                                   "99999999999 -1",
                                   "3",
                                   "ff 7 inf",
                                   "4,",
                                   "a",
                                   "-5 %"};
  constexpr const char* formats[] = {
      "%d %i %o",          "%hhd,%hu ,%ln",     "%3d%2x%*1d%lu", "%f%lg%n", "%u %%%2s %3c",
      "%*[^=]=%7[a-z ]%n", "%*s %*s %[]a-c]%c", "%lld %llu",     "%*d%*d",  "%3f%hn"};
  const char* text = texts[vkk::global_id() % 16];
  for (const char* format : formats) {
    long places[3] = {inputs(vkk::global_id(), 0), -1, -1};
    put(std::sscanf(text, format, &places[0], &places[1], &places[2]));
    for (long each : places)
      put(each, each >> 32);
  }
}
// NOLINTEND(cert-err34-c)

[[vkk::kernel]] void splits(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  char text[24] = {};
  for (int i = 0; i < 23; ++i)
    text[i] = ",; abcde"[in[i] & 7];
  // NOLINTNEXTLINE(concurrency-mt-unsafe): each invocation has its own state.
  for (char* token = std::strtok(text, ",;"); token; token = std::strtok(nullptr, ", "))
    put(token - text, std::strlen(token));
}

[[vkk::kernel]] void converts(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  std::string text = " " + std::to_string(in[0]) + "." + std::to_string(in[1] & 255) + "e2x";
  std::size_t used = 0;
  put(std::stoi(text, &used), std::stoull(text, nullptr, 16));
  put(used);
  auto bits = std::bit_cast<unsigned long>(std::stod(text, &used));
  put(bits, bits >> 32, used, std::bit_cast<int>(std::stof(text)));
}
