#include "Literal.h"

#include <algorithm>
#include <charconv>
#include <set>

namespace vkk::run {
namespace {

constexpr int max_nesting = 64;
constexpr std::string_view spaces = " \t\r\n";

class Parser {
public:
  explicit Parser(std::string_view text) : text_(text) {}

  Literal parse_whole() {
    Literal value = parse(0);
    skip_spaces();
    if (at_ < text_.size())
      expected("the end");
    return value;
  }

private:
  [[noreturn]] void expected(const std::string &what) const {
    throw InputError(
        "expected " + what + " at " +
        (at_ < text_.size() ? quote(text_.substr(at_)) : "the end of " + quote(text_)));
  }

  void skip_spaces() { at_ = std::min(text_.find_first_not_of(spaces, at_), text_.size()); }

  bool accept(char letter) {
    skip_spaces();
    bool is_next = at_ < text_.size() && text_[at_] == letter;
    at_ += is_next ? 1 : 0;
    return is_next;
  }

  Literal parse(int depth) {
    if (depth > max_nesting)
      throw InputError("nested more than " + std::to_string(max_nesting) + " deep");
    if (accept('['))
      return parse_items(Literal::Kind::list, ']', depth);
    if (accept('('))
      return parse_items(Literal::Kind::list, ')', depth);
    if (accept('{'))
      return parse_items(Literal::Kind::object, '}', depth);
    return parse_text();
  }

  Literal parse_text() {
    bool is_string = accept('"') || accept('\'');
    std::size_t end = is_string
                          ? text_.find(text_[at_ - 1], at_)
                          : std::min(text_.find_first_of(" \t\r\n,:[](){}\"'", at_), text_.size());
    if (end == std::string_view::npos || (!is_string && end == at_))
      expected(is_string ? "a closing quote" : "a value");
    Literal value{is_string ? Literal::Kind::string : Literal::Kind::word,
                  std::string(text_.substr(at_, end - at_)),
                  "",
                  {}};
    at_ = end + (is_string ? 1 : 0);
    return value;
  }

  Literal parse_items(Literal::Kind kind, char close, int depth) {
    Literal all{kind, "", "", {}};
    std::set<std::string> keys;
    while (!accept(close)) {
      std::string key;
      if (kind == Literal::Kind::object) {
        key = parse_text().text;
        if (!keys.insert(key).second)
          throw InputError(quote(key) + " is given twice");
        if (!accept(':'))
          expected("':'");
      }
      all.items.push_back(parse(depth + 1));
      all.items.back().key = std::move(key);
      if (accept(close))
        break;
      if (!accept(','))
        expected(std::string("',' or '") + close + "'");
    }
    return all;
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

} // namespace

const Literal *Literal::find(std::string_view member) const {
  auto found = std::ranges::find(items, member, &Literal::key);
  return found == items.end() ? nullptr : &*found;
}

Literal parse_literal(std::string_view text) { return Parser(text).parse_whole(); }

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::int64_t value = 0;
  auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size();) {
    std::size_t end = std::min(text.find(separator, start), text.size());
    std::string_view part = text.substr(start, end - start);
    part.remove_prefix(std::min(part.find_first_not_of(spaces), part.size()));
    parts.push_back(part.substr(0, part.find_last_not_of(spaces) + 1));
    start = end + 1;
  }
  return parts;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 60;
  return "'" + std::string(text.substr(0, longest)) + (text.size() > longest ? "...'" : "'");
}

} // namespace vkk::run
