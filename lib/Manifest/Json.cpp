#include "Json.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace vkkc {
namespace {

void checkLimits(std::string_view Text) {
  std::vector<std::size_t> Commas; // In each list or object that is open.
  bool InString = false;
  for (std::size_t I = 0; I < Text.size(); ++I) {
    char Letter = Text[I];
    if (Letter == '"')
      InString = !InString;
    else if (InString)
      I += Letter == '\\' ? 1 : 0;
    else if (Letter == '[' || Letter == '{')
      Commas.push_back(0);
    else if (Commas.empty())
      continue;
    else if (Letter == ']' || Letter == '}')
      Commas.pop_back();
    else if (Letter == ',' && ++Commas.back() == MaxManifestItems)
      throw ManifestError("a list has more than " + std::to_string(MaxManifestItems) + " items");
    if (std::cmp_greater(Commas.size(), MaxManifestNesting))
      throw ManifestError("nested more than " + std::to_string(MaxManifestNesting) + " deep");
  }
}

} // namespace

nlohmann::json parseJson(std::string_view Text) {
  if (Text.size() > MaxManifestBytes)
    throw ManifestError("larger than " + std::to_string(MaxManifestBytes >> 20) + " MiB");
  if (Text.starts_with("\xFF\xFE") || Text.starts_with("\xFE\xFF"))
    throw ManifestError("the text is UTF-16; save it as UTF-8");
  checkLimits(Text);
  try {
    return nlohmann::json::parse(Text.begin(), Text.end());
  } catch (const nlohmann::json::exception &Problem) {
    std::string_view Message = Problem.what();
    Message.remove_prefix(Message.find("] ") + 2);
    throw ManifestError("not valid JSON: " + std::string(Message.substr(0, 300)));
  }
}

std::string compactJson(const Json &Value) {
  return Value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void JsonNode::fail(const std::string &Problem) const {
  throw ManifestError(Path.empty() ? Problem : Path + ": " + Problem);
}

std::optional<JsonNode> JsonNode::find(const char *Key) const {
  if (!Value->is_object())
    fail("expected an object");
  auto Found = Value->find(Key);
  if (Found == Value->end())
    return std::nullopt;
  return JsonNode(*Found, Path.empty() ? Key : Path + "." + Key, Table);
}

JsonNode JsonNode::operator[](const char *Key) const {
  if (std::optional<JsonNode> Found = find(Key))
    return *Found;
  fail(std::string("'") + Key + "' is missing");
}

std::vector<JsonNode> JsonNode::items() const {
  if (!Value->is_array())
    fail("expected a list");
  std::vector<JsonNode> Items;
  for (const nlohmann::json &Item : *Value)
    Items.emplace_back(Item, Path + "[" + std::to_string(Items.size()) + "]", Table);
  return Items;
}

std::vector<JsonNode> JsonNode::items(std::size_t Count) const {
  std::vector<JsonNode> Items = items();
  if (Items.size() != Count)
    fail("expected a list of " + std::to_string(Count));
  return Items;
}

std::string JsonNode::text() const {
  if (!Value->is_string())
    fail("expected a string");
  return Value->get<std::string>();
}

bool JsonNode::flag() const {
  if (!Value->is_boolean())
    fail("expected true or false");
  return Value->get<bool>();
}

std::int64_t JsonNode::integer() const {
  if (Value->is_number_float()) {
    // Tools that hold every number as a double may write 4 as 4.0.
    auto Number = Value->get<double>();
    if (std::trunc(Number) == Number && std::abs(Number) < 0x1p53)
      return static_cast<std::int64_t>(Number);
  } else if (Value->is_number_unsigned()) {
    if (Value->get<std::uint64_t>() <= std::numeric_limits<std::int64_t>::max())
      return Value->get<std::int64_t>();
  } else if (Value->is_number_integer()) {
    return Value->get<std::int64_t>();
  }
  fail("expected an integer");
}

std::uint32_t JsonNode::word() const {
  std::int64_t Number = integer();
  if (Number < 0 || Number > std::numeric_limits<std::uint32_t>::max())
    fail("expected an integer from 0 to 4294967295");
  return static_cast<std::uint32_t>(Number);
}

std::size_t JsonNode::position(std::span<const std::string_view> Spellings) const {
  std::string Spelling = text();
  auto Found = std::ranges::find(Spellings, Spelling);
  if (Found != Spellings.end())
    return static_cast<std::size_t>(Found - Spellings.begin());
  std::string Known;
  for (std::string_view Each : Spellings)
    Known.append(Known.empty() ? "" : ", ").append(Each);
  fail("'" + Spelling + "' is not one of " + Known);
}

} // namespace vkkc
