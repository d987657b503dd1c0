// Builds the text of errors.
#pragma once

#include <vkk/runtime/error.h>

#include <concepts>
#include <string_view>

namespace vkk::runtime {

template <class... Parts> std::string concat(const Parts &...parts) {
  std::string text;
  auto append = [&]<class Part>(const Part &part) {
    if constexpr (std::integral<Part>)
      text += std::to_string(part);
    else
      text += std::string_view(part);
  };
  (append(parts), ...);
  return text;
}

template <class Range> std::string join(const Range &items, std::string_view separator) {
  std::string text;
  std::string_view gap;
  for (const auto &item : items)
    text += concat(std::exchange(gap, separator), item);
  return text;
}

template <class... Parts> [[noreturn, gnu::cold]] void fail(ErrorCode code, const Parts &...parts) {
  throw Error(code, concat(parts...));
}

template <class... Parts> [[noreturn, gnu::cold]] void refuse(const Parts &...parts) {
  fail(ErrorCode::invalid_argument, parts...);
}

} // namespace vkk::runtime
