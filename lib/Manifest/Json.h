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

inline constexpr std::string_view SharedOperator = "shared";

/// The items of a kernel's `expressions` that have been read.
struct SharedTable {
  std::vector<Expression> Items;
  std::size_t CopiedBytes = 0; ///< Of names, which references do not share.
};

/// A value and the path to it, such as `kernels[0].name`.
class JsonNode {
public:
  JsonNode(const nlohmann::json &Value, std::string Path, SharedTable *Table = nullptr)
      : Value(&Value), Path(std::move(Path)), Table(Table) {}

  /// The same value, within which expressions may refer to that table.
  JsonNode with(SharedTable &Shared) const { return {*Value, Path, &Shared}; }
  /// Null in format version 1.
  SharedTable *table() const { return Table; }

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
  SharedTable *Table;
};

/// A number, or a list that lacks only the operands.
Json withoutOperands(const Expression &Tree);
Expression expressionFromJson(const JsonNode &Node);

} // namespace vkkc
