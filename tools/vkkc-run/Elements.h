// Reads, converts and prints one element of any type that a manifest can describe.
#pragma once

#include "Literal.h"
#include "vkkc/Manifest/Manifest.h"

#include <set>

namespace vkk::run {

using vkkc::DataType;
using Warnings = std::set<std::string>;

DataType scalar_type(DataType::Kind kind);
DataType array_type(const DataType &element, std::int64_t count);
inline const DataType &element_of(const DataType &array) { return array.Fields[0].Type; }

/// The fields of a struct, with those of its unnamed members in their place.
std::vector<vkkc::Field> named_fields(const DataType &type);

/// How many levels of JSON lists one element takes. A complex number is `[real, imaginary]`.
std::size_t list_depth(const DataType &type);

/// `to` must be zeroed.
void encode_element(const Literal &value, const DataType &type, std::byte *to);
void print_element(const DataType &type, const std::byte *from, std::string &out);

/// Matches fields by name, and converts numbers, with a warning.
class Conversion {
public:
  /// Throws if no value of one type can become the other.
  Conversion(const DataType &from, const DataType &to, Warnings &warnings);

  bool is_identity() const { return is_identity_; }
  /// Throws if a number does not fit. `to` must be zeroed.
  void apply(const std::byte *from, std::byte *to) const;

private:
  Conversion(vkkc::Field from, vkkc::Field to, Warnings &warnings);
  void match_fields(Warnings &warnings);

  vkkc::Field from_, to_;
  std::vector<Conversion> parts_; ///< An array's element, or a struct's fields.
  bool is_identity_ = false;
};

} // namespace vkk::run
