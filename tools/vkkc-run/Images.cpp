#include "Images.h"

#include <algorithm>

namespace vkk::run {

std::optional<ImageFormat> take_format(std::string &text) {
  std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_");
  if (end == std::string::npos || text[end] != ':' || text.find('_') > end)
    return std::nullopt;
  ImageFormat format = format_named(text.substr(0, end));
  text.erase(0, end + 1);
  return format;
}

DataType channel_type_for(const Parameter &parameter, std::optional<ImageFormat> format,
                          const DataType *in_file) {
  using enum DataType::Kind;
  auto wanted = static_cast<DataType::Kind>((format ? channel_type(*format) : parameter.type).kind);
  std::vector narrower = wanted == Float32 ? std::vector{Float16, UInt8, UInt16, Int8, Int16}
                         : wanted == Int32 ? std::vector{Int8, Int16}
                                           : std::vector{UInt8, UInt16};
  bool keeps_own = !format && in_file != nullptr && std::ranges::count(narrower, in_file->Is) != 0;
  return scalar_type(keeps_own ? in_file->Is : wanted);
}

Sampler parse_sampler(std::string_view text) {
  auto refuse = [&] {
    return InputError("expected linear or nearest, and then any of clamp, repeat, mirror, border "
                      "and unnormalized, with commas between, not " +
                      quote(text));
  };
  std::vector<std::string_view> words = split(text, ',');
  if (words.empty() || (words[0] != "linear" && words[0] != "nearest"))
    throw refuse();
  Sampler sampler{.filter = words[0] == "linear" ? Sampler::linear : Sampler::nearest};
  sampler.normalized = std::erase(words, "unnormalized") == 0;
  constexpr std::array<std::string_view, 4> names{"clamp", "repeat", "mirror", "border"};
  std::vector<Sampler::Edge> edges;
  for (std::string_view word : std::span(words).subspan(1)) {
    auto found = std::ranges::find(names, word);
    if (found == names.end() || edges.size() == 3)
      throw refuse();
    edges.push_back(static_cast<Sampler::Edge>(found - names.begin()));
  }
  edges.resize(3, edges.empty() ? Sampler::clamp : edges.back());
  sampler.edges = {edges[0], edges[1], edges[2]};
  return sampler;
}

} // namespace vkk::run
