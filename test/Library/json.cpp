// nlohmann/json compiles unmodified, and parses what it does on the host.
// SLOW: the driver takes long to compile it.
// RUN: %python %S/../Language/Inputs/same_as_host.py -isystem %prefix/include %s %t %cxx
#include "Inputs/results.h"

#include <nlohmann/json.hpp>

[[vkk::kernel]] [[vkk::heap_size(8192)]] void parses(Inputs inputs, vkk::view<int, 2> exact,
                                                     vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  char text[] =
      R"({"name": "caf\u00e9", "sizes": [1, 20, 300], "inner": {"ratio": 0.25, "on": true}})";
  text[33] = char('1' + (in[0] & 7));
  text[67] = char('0' + (in[1] & 7));
  if (in[2] > 800)
    text[35] = ':';
  const auto parsed = nlohmann::json::parse(+text, nullptr, false);
  put(parsed.is_discarded());
  if (parsed.is_discarded())
    return;
  for (const auto& size : parsed["sizes"])
    put(size.get<int>());
  put(parsed["name"].get<std::string>(), parsed["inner"]["ratio"].get<float>(), parsed.size());
}
