// nlohmann/json compiles unmodified, and its documents hold what they do on the host.
// SLOW: drivers take long to compile the parser.
// RUN: export GALLIVM_PERF=nopt
// RUN: %python %S/../Language/Inputs/same_as_host.py -isystem %prefix/include %s %t %cxx
#include "Inputs/results.h"

#include <nlohmann/json.hpp>

[[vkk::kernel]] void parses(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  char text[] = R"({"sizes": [1, 20, 300], "inner": {"ratio": 0.25}, "name": "caf\u00e9"})";
  text[11] = char('1' + (in[0] & 7));
  text[46] = char('0' + (in[1] & 7));
  nlohmann::json parsed = nlohmann::json::parse(text);
  for (const auto& size : parsed["sizes"])
    put(size.get<int>());
  put(parsed["inner"]["ratio"].get<float>(), parsed["name"].get<std::string>());
}
