// Reads untrusted JSON so that every complaint names its place.
#pragma once

#include "vkkc/Manifest/Manifest.h"

#include <nlohmann/json.hpp>

namespace vkkc {

using Json = nlohmann::ordered_json;

/// Refuses text past the manifest's size and nesting limits before it builds anything.
nlohmann::json parseJson(std::string_view Text);

/// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string compactJson(const Json &Value);

/// A value and the path to it, such as `kernels[0].name`.
class JsonNode {
public:
  JsonNode(const nlohmann::json &Value, std::string Path) : Value(&Value), Path(std::move(Path)) {}

  [[noreturn]] void fail(const std::string &Problem) const;

  bool isNumber() const { return Value->is_number(); }
  std::optional<JsonNode> find(const char *Key) const;
  JsonNode operator[](const char *Key) const;
  std::vector<JsonNode> items() const;
  std::vector<JsonNode> items(std::size_t Count) const;
  std::string text() const;
  bool flag() const;
  std::int64_t integer() const;
  std::uint32_t word() const;

  /// The position of this string among Spellings.
  template <class Enum> Enum choice(std::span<const std::string_view> Spellings) const {
    return static_cast<Enum>(position(Spellings));
  }

private:
  std::size_t position(std::span<const std::string_view> Spellings) const;

  const nlohmann::json *Value;
  std::string Path;
};

Json expressionToJson(const Expression &Tree);
Expression expressionFromJson(const JsonNode &Node);

} // namespace vkkc
