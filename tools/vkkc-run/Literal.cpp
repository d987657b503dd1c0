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
    skip_spaces();
    if (text_.substr(at_).starts_with("u'")) // Python 2 marked its Unicode strings.
      ++at_;
    if (accept('"') || accept('\''))
      return {Literal::Kind::string, parse_string(text_[at_ - 1]), "", {}};
    std::size_t end = std::min(text_.find_first_of(" \t\r\n,:[](){}\"'", at_), text_.size());
    if (end == at_)
      expected("a value");
    std::size_t start = std::exchange(at_, end);
    return {Literal::Kind::word, std::string(text_.substr(start, end - start)), "", {}};
  }

  std::string parse_string(char close) {
    std::string text;
    while (at_ < text_.size()) {
      char letter = text_[at_++];
      if (letter == close)
        return text;
      if (letter == '\\' && at_ < text_.size())
        append_utf8(parse_escape(), text);
      else
        text += letter;
    }
    expected("a closing quote");
  }

  /// Those of JSON, and those that Python's `repr` writes.
  std::uint32_t parse_escape() {
    constexpr std::string_view letters = "\\'\"/bfnrt";
    constexpr std::string_view meanings = "\\'\"/\b\f\n\r\t";
    char letter = text_[at_];
    if (std::size_t found = letters.find(letter); found != std::string_view::npos) {
      ++at_;
      return static_cast<std::uint32_t>(meanings[found]);
    }
    std::size_t size = std::string_view("xuU").find(letter);
    if (size == std::string_view::npos)
      expected("an escape");
    std::uint32_t code = parse_digits(2U << size);
    // JSON writes a large code as two halves.
    if (code >> 10 == 0x36 && text_.substr(at_).starts_with("\\u")) {
      ++at_;
      code = 0x10000 + ((code & 0x3FF) << 10 | (parse_digits(4) & 0x3FF));
    }
    return code;
  }

  /// Those after the letter of an escape.
  std::uint32_t parse_digits(std::size_t count) {
    std::string_view digits = text_.substr(++at_, count);
    std::uint32_t code = 0;
    if (digits.size() != count ||
        std::from_chars(digits.begin(), digits.end(), code, 16).ptr != digits.end())
      expected(std::to_string(count) + " hexadecimal digits");
    at_ += count;
    return code;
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

void append_utf8(std::uint32_t code, std::string &text) {
  int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  text += static_cast<char>((more == 0 ? 0 : 0xFF80 >> more) | code >> 6 * more);
  while (more-- > 0)
    text += static_cast<char>(0x80 | (code >> 6 * more & 0x3F));
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 60;
  return "'" + std::string(text.substr(0, longest)) + (text.size() > longest ? "...'" : "'");
}

} // namespace vkk::run
