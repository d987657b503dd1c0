// RapidJSON's documents compile unmodified, and hold what they do on the host.
// SLOW: drivers take long to compile the parser.
// RUN: export GALLIVM_PERF=nopt
// RUN: %python %S/../Language/Inputs/same_as_host.py -isystem %prefix/include %s %t %cxx
#include "Inputs/results.h"

#include <rapidjson/document.h>
#include <string_view>

// Its usual allocator starts with a block of 64 KiB.
using Document = rapidjson::GenericDocument<rapidjson::UTF8<>, rapidjson::CrtAllocator>;

[[vkk::kernel]] void parses(Inputs inputs, vkk::view<int, 2> exact, vkk::view<float, 2> close) {
  const int* in = inputs[vkk::global_id()].data();
  Results put(exact, close);
  char text[] = R"({"sizes": [1, 20, 300], "inner": {"ratio": 0.25}, "name": "caf\u00e9"})";
  text[11] = char('1' + (in[0] & 7));
  text[46] = char('0' + (in[1] & 7));
  if (in[2] > 500)
    text[12] = ':';
  Document parsed;
  parsed.Parse(text);
  put(parsed.GetParseError(), parsed.GetErrorOffset());
  if (parsed.HasParseError())
    return;
  for (const auto& size : parsed["sizes"].GetArray())
    put(size.GetInt());
  put(parsed["inner"]["ratio"].GetFloat(), std::string_view(parsed["name"].GetString()));
}
