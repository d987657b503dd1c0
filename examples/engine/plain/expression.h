// The expressions of a manifest, as docs/manifest.md defines them.
#pragma once

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdint>
#include <map>

/// The value of each operator that asks about the launch, such as `["global_size", 0]`.
using Facts = std::map<nlohmann::json, std::int64_t>;

inline std::int64_t evaluate(const nlohmann::json& expression, const Facts& facts) {
  if (expression.is_number_integer())
    return expression;
  if (auto fact = facts.find(expression); fact != facts.end())
    return fact->second;
  std::string name = expression.at(0);
  auto operand = [&](int position) { return evaluate(expression.at(position), facts); };
  if (name == "select")
    return operand(operand(1) != 0 ? 2 : 3);

  // This engine's numbers are far too small to overflow.
  using Integer = std::int64_t;
  static const std::map<std::string, Integer (*)(Integer, Integer)> operators = {
      {"add", [](Integer a, Integer b) { return a + b; }},
      {"sub", [](Integer a, Integer b) { return a - b; }},
      {"mul", [](Integer a, Integer b) { return a * b; }},
      {"min", [](Integer a, Integer b) { return std::min(a, b); }},
      {"max", [](Integer a, Integer b) { return std::max(a, b); }},
      {"div", [](Integer a, Integer b) { return b == 0 ? 0 : a / b; }},
      {"mod", [](Integer a, Integer b) { return b == 0 ? 0 : a % b; }},
      {"ceil_div",
       [](Integer a, Integer b) {
         return b == 0 ? 0 : a / b + Integer{a % b != 0 && (a ^ b) >= 0};
       }},
      {"equal", [](Integer a, Integer b) { return Integer{a == b}; }},
      {"less", [](Integer a, Integer b) { return Integer{a < b}; }},
      {"and", [](Integer a, Integer b) { return a & b; }},
      {"or", [](Integer a, Integer b) { return a | b; }},
      {"shift_right", [](Integer a, Integer b) { return a >> b; }}};
  auto found = operators.find(name);
  if (found == operators.end())
    throw std::runtime_error("this engine cannot evaluate " + expression.dump());
  return found->second(operand(1), operand(2));
}
