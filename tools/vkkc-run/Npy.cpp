#include "Npy.h"

#include <algorithm>
#include <istream>
#include <ostream>

namespace vkk::run {
namespace {

using Kind = DataType::Kind;

constexpr std::string_view magic = "\x93NUMPY";
constexpr std::uint32_t max_header_bytes = 1 << 20;
constexpr std::size_t max_axes = 64;

// In the order of DataType::Kind.
constexpr auto type_codes = std::to_array<std::string_view>(
    {"b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "", "f4", "f8", "c8", "c16"});

/// A dtype, and the numbers in it that a kernel cannot read as they are.
struct FileType {
  /// One byte is a bool, which may be any number. More are big-endian.
  struct Repair {
    std::uint32_t offset, bytes;
  };
  DataType type;
  std::vector<Repair> repairs;
};

std::vector<std::int64_t> parse_shape(const Literal &value) {
  if (value.kind != Literal::Kind::list || value.items.size() > max_axes)
    throw InputError("a shape is not a tuple of at most " + std::to_string(max_axes));
  std::vector<std::int64_t> shape;
  for (const Literal &item : value.items) {
    // Python 2 wrote its long integers as 3L.
    std::string_view digits = item.text;
    std::optional<std::int64_t> extent =
        parse_integer(digits.ends_with('L') ? digits.substr(0, digits.size() - 1) : digits);
    if (!extent)
      throw InputError(quote(digits) + " is not an extent");
    shape.push_back(*extent);
  }
  return shape;
}

std::uint32_t element_size(std::int64_t bytes) {
  return array_type(scalar_type(Kind::UInt8), bytes).Size;
}

/// Text, raw bytes, a date or a long double: a field that can only be skipped.
DataType opaque_type(std::string_view text, std::string_view code) {
  std::optional<std::int64_t> size;
  if (code.find_first_of("SUVMmfc") == 0)
    size = parse_integer(code.substr(1, code.find('[') - 1));
  if (!size)
    throw InputError("the dtype " + quote(text) + " has no counterpart in a kernel");
  return {Kind::Struct, element_size(*size) * (code[0] == 'U' ? 4 : 1), 1, 0, quote(text), {}};
}

FileType parse_scalar(std::string_view text) {
  std::string_view code = text.substr(std::min(text.find_first_not_of("<>|="), text.size()));
  const auto *found = std::ranges::find(type_codes, code);
  if (code.empty() || found == type_codes.end())
    return {opaque_type(text, code), {}};
  FileType result{scalar_type(static_cast<Kind>(found - type_codes.begin())), {}};
  std::uint32_t part = result.type.Size / (code[0] == 'c' ? 2 : 1);
  if (result.type.Is == Kind::Bool || (text[0] == '>' && part > 1))
    for (std::uint32_t at = 0; at < result.type.Size; at += part)
      result.repairs.push_back({at, part});
  return result;
}

FileType subarray(const FileType &element, const Literal &shape) {
  FileType array{element.type, {}};
  std::vector<std::int64_t> extents = parse_shape(shape);
  for (std::int64_t extent : std::views::reverse(extents))
    array.type = array_type(array.type, extent);
  for (std::uint32_t at = 0; !element.repairs.empty() && at < array.type.Size;
       at += element.type.Size)
    for (FileType::Repair repair : element.repairs)
      array.repairs.push_back({at + repair.offset, repair.bytes});
  return array;
}

FileType parse_dtype(const Literal &value);

/// `(name, dtype)` or `(name, dtype, shape)`.
void add_field(const Literal &entry, FileType &record) {
  if (entry.kind != Literal::Kind::list || entry.items.size() < 2 || entry.items.size() > 3)
    throw InputError("a field of the dtype is malformed");
  // A field with a title is `(title, name)`.
  const Literal &label = entry.items[0];
  const std::string &name = label.items.size() == 2 ? label.items[1].text : label.text;
  FileType field = parse_dtype(entry.items[1]);
  if (entry.items.size() == 3)
    field = subarray(field, entry.items[2]);

  std::uint32_t offset = record.type.Size;
  record.type.Size = element_size(offset + field.type.Size);
  for (FileType::Repair repair : field.repairs)
    record.repairs.push_back({offset + repair.offset, repair.bytes});
  if (!name.empty())
    record.type.Fields.push_back({name, offset, std::move(field.type)});
}

/// A code, `(dtype, shape)`, or a list of fields.
FileType parse_dtype(const Literal &value) {
  if (value.kind != Literal::Kind::list)
    return parse_scalar(value.text);
  auto is_extent = [](const Literal &item) { return item.kind == Literal::Kind::word; };
  if (value.items.size() == 2 && std::ranges::all_of(value.items[1].items, is_extent))
    return subarray(parse_dtype(value.items[0]), value.items[1]);
  FileType record{{Kind::Struct, 0, 1, 0, "a structured dtype", {}}, {}};
  for (const Literal &entry : value.items)
    add_field(entry, record);
  return record;
}

/// Grows with the input, so that a header cannot ask for more memory than the file has bytes.
template <class Bytes> Bytes read_bytes(std::istream &in, std::size_t count, const char *what) {
  Bytes bytes;
  while (bytes.size() < count) {
    std::size_t done = bytes.size();
    bytes.resize(std::min(count, std::max<std::size_t>(4 * done, 1 << 16)));
    in.read(reinterpret_cast<char *>(&bytes[done]),
            static_cast<std::streamsize>(bytes.size() - done));
    if (!in)
      throw InputError(std::string("the file is cut short: its ") + what + " has " +
                       std::to_string(done + static_cast<std::size_t>(in.gcount())) + " of " +
                       std::to_string(count) + " bytes");
  }
  return bytes;
}

Literal read_header(std::istream &in) {
  std::string start(magic.size() + 2, '\0');
  in.read(start.data(), std::ssize(start));
  if (!in || !start.starts_with(magic))
    throw InputError(start.starts_with("PK")
                         ? "it is an .npz archive; save one array with numpy.save"
                         : "it is not a .npy file");
  int version = static_cast<unsigned char>(start[magic.size()]);
  if (version < 1 || version > 3)
    throw InputError("version " + std::to_string(version) + " of the .npy format is unknown");
  std::uint32_t length = 0;
  auto length_bytes = read_bytes<std::string>(in, version == 1 ? 2 : 4, "header length");
  length_bytes.copy(reinterpret_cast<char *>(&length), length_bytes.size());
  if (length > max_header_bytes)
    throw InputError("its header is larger than " + std::to_string(max_header_bytes) + " bytes");

  auto header = read_bytes<std::string>(in, length, "header");
  if (version == 3)
    return parse_literal(header);
  std::string text;
  for (char letter : header) // Earlier versions are Latin-1.
    append_utf8(static_cast<unsigned char>(letter), text);
  return parse_literal(text);
}

/// The nearest type that NumPy has. Fields keep their offsets where they can.
DataType numpy_type(const DataType &type) {
  switch (type.Is) {
  case Kind::BFloat16: return scalar_type(Kind::Float32);
  case Kind::Address: return scalar_type(Kind::UInt64);
  case Kind::Array: return array_type(numpy_type(element_of(type)), type.Count);
  case Kind::Struct: break;
  default: return type;
  }
  DataType record{Kind::Struct, 0, 1, 0, type.Name, {}};
  std::vector<vkkc::Field> fields = named_fields(type);
  auto first_bit = [](const vkkc::Field &field) { return 8 * field.Offset + field.BitOffset; };
  std::ranges::stable_sort(fields, {}, first_bit);
  std::uint32_t bits_taken = 0;
  for (const vkkc::Field &field : fields) {
    if (first_bit(field) < bits_taken)
      continue;
    bits_taken = first_bit(field) + (field.BitWidth != 0 ? field.BitWidth : 8 * field.Type.Size);
    record.Fields.push_back(
        {field.Name, std::max(record.Size, field.Offset), numpy_type(field.Type)});
    record.Size = record.Fields.back().Offset + record.Fields.back().Type.Size;
  }
  record.Size = std::max(record.Size, type.Size);
  return record;
}

/// Returns the innermost element, and appends the counts around it.
DataType peel_arrays(const DataType &type, std::vector<std::int64_t> &shape) {
  if (type.Is != Kind::Array)
    return type;
  shape.push_back(type.Count);
  return peel_arrays(element_of(type), shape);
}

std::string shape_text(std::span<const std::int64_t> shape) {
  std::string text = "(";
  for (std::int64_t extent : shape)
    text += std::to_string(extent) + ",";
  return text + ")";
}

std::string dtype_text(const DataType &type) {
  if (type.Is != Kind::Struct)
    return (type.Size == 1 ? "'|" : "'<") +
           std::string(type_codes[static_cast<std::size_t>(type.Is)]) + "'";
  std::string text = "[";
  std::uint32_t end = 0;
  auto pad_to = [&](std::uint32_t offset) {
    if (offset > end)
      text += "('', '|V" + std::to_string(offset - end) + "'), ";
  };
  for (const vkkc::Field &field : type.Fields) {
    if (field.Name.find_first_of("'\\\n") != std::string::npos)
      throw InputError("NumPy cannot have a field called " + quote(field.Name));
    pad_to(field.Offset);
    std::vector<std::int64_t> shape;
    text += "('" + field.Name + "', " + dtype_text(peel_arrays(field.Type, shape));
    text += shape.empty() ? "), " : ", " + shape_text(shape) + "), ";
    end = field.Offset + field.Type.Size;
  }
  pad_to(type.Size);
  return text + "]";
}

} // namespace

HostArray read_npy(std::istream &in) {
  Literal header = read_header(in);
  const Literal *dtype = header.find("descr");
  const Literal *is_fortran = header.find("fortran_order");
  const Literal *shape = header.find("shape");
  if (dtype == nullptr || shape == nullptr || is_fortran == nullptr ||
      (is_fortran->text != "True" && is_fortran->text != "False"))
    throw InputError("its header lacks descr, fortran_order or shape");
  FileType file = parse_dtype(*dtype);
  if (dtype->kind != Literal::Kind::list && file.type.Is == Kind::Struct)
    throw InputError("the dtype " + quote(dtype->text) + " has no counterpart in a kernel");
  if (file.type.Size == 0)
    throw InputError("its elements have no bytes");
  HostArray array{file.type,
                  parse_shape(*shape),
                  is_fortran->text == "True" ? Order::column_major : Order::row_major,
                  {}};
  array.bytes = read_bytes<std::vector<std::byte>>(in, byte_size(array.type, array.shape), "data");
  for (std::size_t at = 0; !file.repairs.empty() && at < array.bytes.size(); at += file.type.Size)
    for (FileType::Repair repair : file.repairs) {
      std::span number = std::span(array.bytes).subspan(at + repair.offset, repair.bytes);
      if (repair.bytes == 1)
        number[0] = std::min(number[0], std::byte{1});
      else
        std::ranges::reverse(number);
    }
  return array;
}

void write_npy(HostArray array, std::ostream &out) {
  DataType type = numpy_type(array.type);
  Warnings lossless;
  Conversion conversion(array.type, type, lossless);
  if (type.Is == Kind::Array)
    array = reordered(std::move(array), Order::row_major);
  if (!conversion.is_identity()) {
    std::vector<std::byte> bytes(byte_size(type, array.shape));
    for (std::size_t i = 0; i < array.bytes.size() / array.type.Size; ++i)
      conversion.apply(&array.bytes[i * array.type.Size], bytes.data() + i * type.Size);
    array.bytes = std::move(bytes);
  }

  std::string header = "{'descr': " + dtype_text(peel_arrays(type, array.shape));
  header +=
      std::string(", 'fortran_order': ") + (array.order == Order::row_major ? "False" : "True");
  header += ", 'shape': " + shape_text(array.shape) + ", }";
  bool is_plain = header.size() < 65000 &&
                  std::ranges::all_of(header, [](unsigned char code) { return code < 0x80; });
  std::string start = std::string(magic) + (is_plain ? '\1' : '\3') + '\0';
  std::size_t length_bytes = is_plain ? 2 : 4;
  // The data starts at a multiple of 64.
  header.append(63 - (start.size() + length_bytes + header.size()) % 64, ' ').append("\n");
  std::size_t length = header.size();
  out << start.append(reinterpret_cast<const char *>(&length), length_bytes) << header;
  out.write(reinterpret_cast<const char *>(array.bytes.data()), std::ssize(array.bytes));
}

} // namespace vkk::run
