#include "Elements.h"

#include <vkk/common/half.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <variant>

namespace vkk::run {
namespace {

using Kind = DataType::Kind;
using vkkc::Field;

/// A signed integer is only used for a value below 0.
using Number = std::variant<std::uint64_t, std::int64_t, double>;

bool is_integer(Kind kind) { return vkkc::isInteger(kind) || kind == Kind::Address; }
bool is_signed(Kind kind) {
  return kind == Kind::Int8 || kind == Kind::Int16 || kind == Kind::Int32 || kind == Kind::Int64;
}
bool is_complex(Kind kind) { return kind == Kind::Complex64 || kind == Kind::Complex128; }
bool is_compound(Kind kind) { return kind == Kind::Array || kind == Kind::Struct; }

/// The place of a number that is not in a struct.
Field alone(const DataType &type) { return {"", 0, type}; }

Field complex_part(const Field &whole, std::uint32_t index) {
  DataType part = scalar_type(whole.Type.Is == Kind::Complex64 ? Kind::Float32 : Kind::Float64);
  return {whole.Name, whole.Offset + index * part.Size, part};
}

std::uint32_t width_of(const Field &place) {
  return place.BitWidth != 0 ? place.BitWidth : 8 * place.Type.Size;
}

std::uint64_t load_bits(const Field &place, const std::byte *base) {
  std::uint64_t bits = 0;
  if (place.BitWidth == 0)
    std::memcpy(&bits, base + place.Offset, place.Type.Size);
  for (std::uint32_t i = 0, at = place.BitOffset; i < place.BitWidth; ++i, ++at)
    bits |= std::to_integer<std::uint64_t>(base[place.Offset + at / 8] >> at % 8 & std::byte{1})
            << i;
  return bits;
}

void store_bits(const Field &place, std::byte *base, std::uint64_t bits) {
  if (place.BitWidth == 0)
    std::memcpy(base + place.Offset, &bits, place.Type.Size);
  for (std::uint32_t i = 0, at = place.BitOffset; i < place.BitWidth; ++i, ++at)
    base[place.Offset + at / 8] |= static_cast<std::byte>((bits >> i & 1) << at % 8);
}

Number load_number(const Field &place, const std::byte *base) {
  std::uint64_t bits = load_bits(place, base);
  switch (place.Type.Is) {
  case Kind::Float16: return double{half::from_bits(static_cast<std::uint16_t>(bits))};
  case Kind::BFloat16: return double{bfloat16::from_bits(static_cast<std::uint16_t>(bits))};
  case Kind::Float32: return double{std::bit_cast<float>(static_cast<std::uint32_t>(bits))};
  case Kind::Float64: return std::bit_cast<double>(bits);
  default: break;
  }
  std::uint32_t unused = 64 - width_of(place);
  std::int64_t extended = static_cast<std::int64_t>(bits << unused) >> unused;
  return is_signed(place.Type.Is) && extended < 0 ? Number(extended) : Number(bits);
}

template <class T> std::string to_text(T value) {
  if (std::isnan(static_cast<double>(value)))
    return "nan";
  std::array<char, 32> text{};
  return {text.begin(), std::to_chars(text.begin(), text.end(), value).ptr};
}

[[noreturn]] void does_not_fit(const std::string &value, const Field &place) {
  throw InputError(value + " does not fit " +
                   (place.BitWidth != 0 ? std::to_string(place.BitWidth) + " bits of " : "") +
                   vkkc::describeType(place.Type));
}

template <class Real, class Bits, class T> std::uint64_t rounded_bits(T value, const Field &place) {
  auto rounded = static_cast<Real>(value);
  if (std::isinf(static_cast<double>(rounded)) && !std::isinf(static_cast<double>(value)))
    does_not_fit(to_text(value), place);
  return std::bit_cast<Bits>(rounded);
}

template <class T> std::uint64_t to_bits(T value, const Field &place) {
  switch (place.Type.Is) {
  case Kind::Float16: return rounded_bits<half, std::uint16_t>(value, place);
  case Kind::BFloat16: return rounded_bits<bfloat16, std::uint16_t>(value, place);
  case Kind::Float32: return rounded_bits<float, std::uint32_t>(value, place);
  case Kind::Float64: return rounded_bits<double, std::uint64_t>(value, place);
  default: break;
  }
  if constexpr (std::is_integral_v<T>) {
    bool has_sign = is_signed(place.Type.Is);
    std::uint32_t width = place.Type.Is == Kind::Bool ? 1 : width_of(place) - (has_sign ? 1 : 0);
    auto bits = static_cast<std::uint64_t>(value);
    if ((has_sign || !std::is_signed_v<T>) &&
        (width == 64 || (std::is_signed_v<T> ? ~bits : bits) >> width == 0))
      return bits;
  }
  does_not_fit(to_text(value), place);
}

void store_number(const Number &number, const Field &place, std::byte *base) {
  store_bits(place, base, std::visit([&](auto value) { return to_bits(value, place); }, number));
}

double parse_real(const std::string &word, const Field &place) {
  char *end = nullptr;
  errno = 0;
  // Going through a double could round twice.
  double value = place.Type.Is == Kind::Float32 ? std::strtof(word.c_str(), &end)
                                                : std::strtod(word.c_str(), &end);
  if (end != word.c_str() + word.size())
    throw InputError(quote(word) + " is not a number");
  if (errno == ERANGE && std::isinf(value))
    does_not_fit(word, place);
  return value;
}

Number parse_whole(const std::string &word, const Field &place) {
  if (place.Type.Is == Kind::Bool && (word == "true" || word == "false"))
    return std::uint64_t{word == "true" ? 1U : 0U};
  bool is_negative = word.starts_with('-');
  std::string_view digits = std::string_view(word).substr(is_negative || word[0] == '+' ? 1 : 0);
  bool is_hexadecimal = digits.starts_with("0x");
  std::uint64_t magnitude = 0;
  auto [end, error] = std::from_chars(digits.begin() + (is_hexadecimal ? 2 : 0), digits.end(),
                                      magnitude, is_hexadecimal ? 16 : 10);
  if (end != digits.end() || error == std::errc::invalid_argument) {
    // 1e6 and 2.0 are whole, and exact while they are small.
    double size = std::abs(parse_real(word, place));
    if (size != std::trunc(size) || size >= 0x1p53)
      throw InputError(word + " is not an exact integer, as " + vkkc::describeType(place.Type) +
                       " needs");
    magnitude = static_cast<std::uint64_t>(size);
  } else if (error != std::errc() || (is_negative && magnitude > std::uint64_t{1} << 63)) {
    does_not_fit(word, place);
  }
  return is_negative && magnitude != 0 ? Number(static_cast<std::int64_t>(0 - magnitude))
                                       : Number(magnitude);
}

bool overlap(const Field &one, const Field &other) {
  auto first_bit = [](const Field &field) {
    return 8 * std::uint64_t{field.Offset} + field.BitOffset;
  };
  return first_bit(one) < first_bit(other) + width_of(other) &&
         first_bit(other) < first_bit(one) + width_of(one);
}

/// Every field must be given, unless it shares bits with one that is, as in a union.
template <class Predicate> void check_all_given(const DataType &type, Predicate is_given) {
  std::vector<Field> fields = named_fields(type);
  for (const Field &field : fields)
    if (!is_given(field) && std::ranges::none_of(fields, [&](const Field &other) {
          return overlap(field, other) && is_given(other);
        }))
      throw InputError("field " + quote(field.Name) + " of " + vkkc::describeType(type) +
                       " is missing");
}

void encode(const Literal &value, const Field &place, std::byte *base);

void encode_struct(const Literal &value, const DataType &type, std::byte *to) {
  if (value.kind != Literal::Kind::object)
    throw InputError("expected a JSON object for " + vkkc::describeType(type));
  std::vector<Field> fields = named_fields(type);
  for (const Literal &member : value.items) {
    auto field = std::ranges::find(fields, member.key, &Field::Name);
    if (field == fields.end())
      throw InputError(vkkc::describeType(type) + " has no field " + quote(member.key));
    encode(member, *field, to);
  }
  check_all_given(type, [&](const Field &field) { return value.find(field.Name) != nullptr; });
}

void encode(const Literal &value, const Field &place, std::byte *base) {
  const DataType &type = place.Type;
  if (type.Is == Kind::Struct)
    return encode_struct(value, type, base + place.Offset);
  if (type.Is == Kind::Array || is_complex(type.Is)) {
    std::uint32_t count = type.Is == Kind::Array ? type.Count : 2;
    if (value.kind != Literal::Kind::list || value.items.size() != count)
      throw InputError("expected a list of " + std::to_string(count) + " for " +
                       vkkc::describeType(type));
    for (std::uint32_t i = 0; i < count; ++i)
      if (type.Is == Kind::Array)
        encode(value.items[i], type.Fields[0],
               base + place.Offset + std::size_t{i} * element_of(type).Size);
      else
        encode(value.items[i], complex_part(place, i), base);
    return;
  }
  if (value.kind != Literal::Kind::word)
    throw InputError("expected a single number for " + vkkc::describeType(type));
  store_number(is_integer(type.Is) ? parse_whole(value.text, place) : parse_real(value.text, place),
               place, base);
}

void print(const Field &place, const std::byte *base, std::string &out) {
  const DataType &type = place.Type;
  const char *gap = "";
  if (type.Is == Kind::Struct) {
    out += '{';
    for (const Field &field : named_fields(type)) {
      out.append(std::exchange(gap, ", ")).append("\"" + field.Name + "\": ");
      print(field, base + place.Offset, out);
    }
    out += '}';
  } else if (type.Is == Kind::Array || is_complex(type.Is)) {
    out += '[';
    for (std::uint32_t i = 0; i < (type.Is == Kind::Array ? type.Count : 2); ++i) {
      out += std::exchange(gap, ", ");
      if (type.Is == Kind::Array)
        print(type.Fields[0], base + place.Offset + std::size_t{i} * element_of(type).Size, out);
      else
        print(complex_part(place, i), base, out);
    }
    out += ']';
  } else if (type.Is == Kind::Bool) {
    out += load_bits(place, base) != 0 ? "true" : "false";
  } else if (is_integer(type.Is) || type.Is == Kind::Float64) {
    out += std::visit([](auto value) { return to_text(value); }, load_number(place, base));
  } else {
    out += to_text(static_cast<float>(std::get<double>(load_number(place, base))));
  }
}

} // namespace

DataType scalar_type(Kind kind) { return {kind, vkkc::scalarSize(kind), 1, 0, "", {}}; }

DataType array_type(const DataType &element, std::int64_t count) {
  if (count < 0 || count > vkkc::MaxElementBytes || count * element.Size > vkkc::MaxElementBytes)
    throw InputError("an element is larger than " + std::to_string(vkkc::MaxElementBytes) +
                     " bytes");
  auto length = static_cast<std::uint32_t>(count);
  return {Kind::Array, length * element.Size, 1, length, "", {alone(element)}};
}

std::vector<Field> named_fields(const DataType &type) {
  std::vector<Field> fields;
  for (const Field &field : type.Fields) {
    if (!field.Name.empty()) {
      fields.push_back(field);
    } else if (field.Type.Is == Kind::Struct) {
      for (Field &inner : named_fields(field.Type)) {
        inner.Offset += field.Offset;
        fields.push_back(std::move(inner));
      }
    }
  }
  return fields;
}

std::size_t list_depth(const DataType &type) {
  if (type.Is == Kind::Array)
    return 1 + list_depth(element_of(type));
  return is_complex(type.Is) ? 1 : 0;
}

void encode_element(const Literal &value, const DataType &type, std::byte *to) {
  encode(value, alone(type), to);
}

void print_element(const DataType &type, const std::byte *from, std::string &out) {
  print(alone(type), from, out);
}

Conversion::Conversion(const DataType &from, const DataType &to, Warnings &warnings)
    : Conversion(alone(from), alone(to), warnings) {}

Conversion::Conversion(Field from, Field to, Warnings &warnings)
    : from_(std::move(from)), to_(std::move(to)) {
  const DataType &source = from_.Type;
  const DataType &target = to_.Type;
  std::string where = to_.Name.empty() ? "" : " in field " + quote(to_.Name);
  std::string change = vkkc::describeType(source) + where + " to " + vkkc::describeType(target);
  if (is_compound(source.Is) || is_compound(target.Is)
          ? source.Is != target.Is || source.Count != target.Count
          : (is_integer(target.Is) && !is_integer(source.Is)) ||
                (is_complex(source.Is) && !is_complex(target.Is)))
    throw InputError("cannot convert " + change);

  if (target.Is == Kind::Struct)
    match_fields(warnings);
  else if (target.Is == Kind::Array)
    parts_.push_back({alone(element_of(source)), {to_.Name, 0, element_of(target)}, warnings});
  else if (source.Is != target.Is)
    warnings.insert("converted " + change);
  is_identity_ = source.Is == target.Is && source.Size == target.Size && from_.BitWidth == 0 &&
                 to_.BitWidth == 0 && std::ranges::all_of(parts_, [](const Conversion &part) {
                   return part.is_identity_ && part.from_.Offset == part.to_.Offset;
                 });
}

void Conversion::match_fields(Warnings &warnings) {
  std::vector<Field> given = named_fields(from_.Type);
  std::vector<Field> wanted = named_fields(to_.Type);
  check_all_given(to_.Type, [&](const Field &field) {
    return std::ranges::count(given, field.Name, &Field::Name) != 0;
  });
  for (const Field &field : given) {
    auto match = std::ranges::find(wanted, field.Name, &Field::Name);
    if (match == wanted.end())
      warnings.insert("ignored field " + quote(field.Name));
    else
      parts_.push_back({field, *match, warnings});
  }
}

void Conversion::apply(const std::byte *from, std::byte *to) const {
  const DataType &target = to_.Type;
  if (is_identity_) {
    std::copy_n(from + from_.Offset, target.Size, to + to_.Offset);
  } else if (target.Is == Kind::Struct) {
    for (const Conversion &field : parts_)
      field.apply(from + from_.Offset, to + to_.Offset);
  } else if (target.Is == Kind::Array) {
    for (std::size_t i = 0; i < target.Count; ++i)
      parts_[0].apply(from + from_.Offset + i * element_of(from_.Type).Size,
                      to + to_.Offset + i * element_of(target).Size);
  } else if (is_complex(from_.Type.Is)) {
    for (std::uint32_t i = 0; i < 2; ++i)
      store_number(load_number(complex_part(from_, i), from), complex_part(to_, i), to);
  } else {
    store_number(load_number(from_, from), is_complex(target.Is) ? complex_part(to_, 0) : to_, to);
  }
}

} // namespace vkk::run
