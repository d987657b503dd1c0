// Parses JSON values, and the Python literals of a .npy header. A JSON library would do for
// neither: it lacks `nan` and `inf`, and rounds a number before its type is known.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace vkk::run {

/// The user's input is wrong.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Literal {
  enum class Kind : std::uint8_t { word, string, list, object };

  Kind kind = Kind::word;
  std::string text; ///< A word is a number, or a name such as `true`.
  std::string key;  ///< If it is a member of an object.
  std::vector<Literal> items;

  const Literal *find(std::string_view member) const;
};

/// A tuple becomes a list.
Literal parse_literal(std::string_view text);

std::optional<std::int64_t> parse_integer(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
void append_utf8(std::uint32_t code, std::string &text);

/// In quotes, and cut short if it is long.
std::string quote(std::string_view text);

} // namespace vkk::run
