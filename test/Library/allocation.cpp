// `new`, `malloc` and the containers work from the invocation's own heap.
// lavapipe would take long to optimize these kernels.
// RUN: export GALLIVM_PERF=nopt
// RUN: %python %S/../Language/Inputs/same_as_host.py %s %t %cxx
// RUN: %python %S/../Language/Inputs/same_as_host.py --device-flags=--addressing=physical %s %t %cxx
#include "Inputs/results.h"

#include <cstdlib>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

// Far more than the heap holds passes through it, so freed blocks must be joined and used again.
[[vkk::kernel]] [[vkk::heap_size(2048)]] void blocks(Inputs inputs, vkk::view<int, 2> exact,
                                                     vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  int *blocks[4] = {}, sizes[4] = {};
  for (int round = 0; round < 60; ++round) {
    int which = in[round] & 3, sum = 0;
    for (int i = 0; i < sizes[which]; ++i)
      sum += blocks[which][i];
    put(sum);
    int size = (in[round] >> 2 & 31) + 1;
    if (round % 3 == 0) {
      std::free(blocks[which]);
      blocks[which] = static_cast<int*>(std::calloc(size, sizeof(int)));
    } else {
      // NOLINTNEXTLINE(bugprone-suspicious-realloc-usage): it cannot fail.
      blocks[which] = static_cast<int*>(std::realloc(blocks[which], size * sizeof(int)));
      for (int i = sizes[which]; i < size; ++i)
        blocks[which][i] = in[i] + round;
    }
    sizes[which] = size;
  }
  for (int* block : blocks)
    std::free(block);

  struct alignas(64) Line {
    int value;
  };
  auto line = std::make_unique<Line>(in[0]);
  void* place = &line->value;
  size_t room = 64;
  put(reinterpret_cast<size_t>(place) % 64, line->value, std::align(64, 4, place, room) != nullptr);
}

[[vkk::kernel]] void sequences(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  std::vector<int> positive;
  for (int i = 0; i < 40; ++i)
    if (in[i] > 0)
      positive.push_back(in[i]);
  positive.insert(positive.begin() + 2, 3, -1);
  positive.erase(positive.begin());
  put(positive, positive.size());

  std::string text = "number " + std::to_string(in[0]);
  for (int i = 0; i < (in[1] & 31); ++i)
    text += char('a' + (in[i] & 15));
  put(text, text.find('c'), text.substr(3, 30).size());
}

[[vkk::kernel]] void maps(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  std::map<int, int> ordered;
  std::unordered_map<int, int> hashed;
  for (int i = 0; i < 30; ++i) {
    ordered[in[i] % 12] += i;
    hashed[in[i] % 9] += i;
  }
  ordered.erase(in[3] % 12);
  for (auto [key, sum] : ordered)
    put(key, sum);
  put(hashed.size(), hashed.at(in[5] % 9), hashed.contains(7));
}

[[vkk::kernel]] void owners(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  auto shared = std::make_shared<int>(in[0]);
  std::function<int(int)> chosen = [](int x) { return -x; };
  if (in[1] > 0)
    chosen = [shared, a = long(in[2]), b = long(in[3]), c = long(in[4])](int x) {
      return int(a * x + b - c) + *shared;
    };
  *shared += 5;
  put(chosen(in[5]), shared.use_count());
}
