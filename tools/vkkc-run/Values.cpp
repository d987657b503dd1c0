#include "Values.h"

#include "Images.h"
#include "Npy.h"
#include "Platform/Utf8.h"
#include <vkk/runtime/error.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

namespace vkk::run {
namespace {

using Layout = vkkc::Argument::Order;

/// Takes `[...]` and `.T` off the end of `text`, and returns them in the order they apply.
std::vector<std::string> take_suffixes(std::string &text) {
  std::vector<std::string> suffixes;
  for (;;) {
    std::size_t start = text.ends_with(".T") ? text.size() - 2 : text.rfind('[');
    if (start == std::string::npos || start == 0)
      return suffixes;
    // The last list of a JSON value follows a comma, a colon or an opening bracket.
    std::size_t before = text.find_last_not_of(" \t\r\n", start - 1);
    bool is_slice = text.find(']', start) == text.size() - 1 && before != std::string::npos &&
                    std::string_view(",:[").find(text[before]) == std::string_view::npos;
    if (!is_slice && !text.ends_with(".T"))
      return suffixes;
    suffixes.insert(suffixes.begin(), text.substr(start));
    text.resize(start);
  }
}

std::int64_t integer_in(std::string_view text, std::string_view whole) {
  if (std::optional<std::int64_t> value = parse_integer(text))
    return *value;
  throw InputError("expected an integer in " + quote(whole) + ", not " + quote(text));
}

Array apply_suffix(Array array, std::string_view suffix) {
  if (suffix == ".T")
    return array.transposed();
  std::size_t axis = 0;
  for (std::string_view selector : split(suffix.substr(1, suffix.size() - 2), ',')) {
    std::vector<std::string_view> parts = split(selector, ':');
    auto bound = [&](std::size_t i) {
      return i < parts.size() && !parts[i].empty() ? slice::bound(integer_in(parts[i], suffix))
                                                   : slice::bound(none);
    };
    if (parts.size() > 3)
      throw InputError(quote(selector) + " is not start:stop:step");
    if (selector == "newaxis")
      array = array.with_new_axis(axis++);
    else if (parts.size() == 1)
      array = array.indexed(axis, integer_in(selector, suffix));
    else
      array = array.sliced(axis++, slice(bound(0), bound(1), bound(2)));
  }
  return array;
}

/// The same bytes as elements of another type. If their size differs, they have one axis.
Array reinterpreted(const Array &array, ElementType type) {
  Geometry geometry = array.geometry();
  if (type.size != geometry.type.size) {
    if (array.size_bytes() % type.size != 0)
      throw InputError(std::to_string(array.size_bytes()) + " bytes are not a whole number of " +
                       type.name());
    geometry = array.reshaped(array.size()).geometry();
    geometry.shape = array.size_bytes() / type.size;
    geometry.byte_strides = type.size;
  }
  geometry.type = type;
  return array.viewed(geometry);
}

/// The order in which an array must be made so that, after its suffixes, it suits `parameter`.
std::optional<Order> order_for(const vkkc::Argument &parameter,
                               const std::vector<std::string> &suffixes) {
  if (parameter.Is == vkkc::Argument::Kind::Pointer)
    return Order::row_major;
  if (parameter.Layout == Layout::Strided)
    return std::nullopt;
  bool is_flipped = std::ranges::count(suffixes, ".T") % 2 != 0;
  return (parameter.Layout == Layout::ColumnMajor) != is_flipped ? Order::column_major
                                                                 : Order::row_major;
}

/// `type_for` takes the file's own type, and gives the one to convert to.
template <class Choice>
HostArray load_npy(const std::string &name, const std::string &path, Choice type_for,
                   Warnings &warnings) {
  std::ifstream in(runtime::path_of(path), std::ios::binary);
  if (!in)
    throw InputError("cannot read " + path + ": " + std::strerror(errno));
  try {
    Warnings own;
    HostArray array = read_npy(in);
    DataType type = type_for(array.type);
    array = converted(std::move(array), type, own);
    for (const std::string &warning : own)
      warnings.insert("argument " +
                      quote(name).append(": ").append(path).append(": ").append(warning));
    return array;
  } catch (const InputError &error) {
    throw InputError(path + ": " + error.what());
  }
}

std::optional<Shape> shape_of_zeros(std::string_view text) {
  constexpr std::string_view zeros = "zeros:";
  if (!text.starts_with(zeros))
    return std::nullopt;
  Shape shape;
  for (std::string_view extent : split(text.substr(zeros.size()), 'x'))
    shape.push_back(integer_in(extent, text));
  return shape;
}

/// Says which argument an error is about.
template <class Action> auto about(const std::string &name, Action action) {
  try {
    return action();
  } catch (const std::runtime_error &error) {
    throw InputError("argument " + quote(name) + ": " + error.what());
  }
}

} // namespace

Values::Values(const Kernel &kernel, const vkkc::Kernel &description,
               std::map<std::string, std::string> texts)
    : kernel_(kernel), description_(description), texts_(std::move(texts)) {
  std::string signature;
  for (const Parameter &parameter : kernel.parameters())
    signature.append(signature.empty() ? "" : ", ").append(parameter.name);
  signature = "; it takes (" + signature + ")";
  for (const auto &[name, text] : texts_) {
    bool is_spare = name.starts_with('@');
    if (is_spare && position_of(name.substr(1)))
      throw InputError(quote(name) + " has the name of an argument");
    if (!is_spare && !position_of(name))
      throw InputError("kernel " + quote(kernel.name()) + " has no argument " + quote(name) +
                       signature);
  }
  for (const Parameter &parameter : kernel.parameters())
    if (!texts_.contains(parameter.name))
      throw InputError("argument " + quote(parameter.name) + " of kernel " + quote(kernel.name()) +
                       " is missing" + signature);
}

std::optional<std::size_t> Values::position_of(const std::string &name) const {
  const std::vector<Parameter> &parameters = kernel_.parameters();
  auto found = std::ranges::find(parameters, name, &Parameter::name);
  return found == parameters.end() ? std::nullopt : std::optional(found - parameters.begin());
}

void Values::check_is_array(const std::string &name) const {
  std::optional<std::size_t> position = position_of(name);
  if (position ? !vkkc::hasMemory(description_.Arguments[*position]) : !texts_.contains("@" + name))
    throw InputError(quote(name) + " is not an array argument of kernel " + quote(kernel_.name()));
  if (position && texts_.at(name) == "null")
    throw InputError(quote(name) + " is null");
}

HostArray Values::read_host_array(const std::string &name, const std::string &text,
                                  const DataType &type, std::size_t rank) {
  if (!text.ends_with(".npy"))
    return from_literal(parse_literal(text), type, rank);
  return load_npy(name, text, [&](const DataType & /*own*/) { return type; }, warnings);
}

Values::ImageWithArray Values::make_image(const std::string &name, const Parameter &parameter,
                                          const Queue &queue) {
  std::string text = texts_.at(name);
  if (text.starts_with('@'))
    return image_named(text.substr(1), queue);
  TexelAxes axes = TexelAxes::of(parameter);
  axes.format = take_format(text);
  auto type_for = [&](const DataType &own) {
    return channel_type_for(parameter, axes.format, &own);
  };
  HostArray host{channel_type_for(parameter, axes.format, nullptr), {}, Order::row_major, {}};
  if (std::optional<Shape> shape = shape_of_zeros(text)) {
    host.shape.assign(shape->begin(), shape->end());
    host.bytes.resize(byte_size(host.type, host.shape));
  } else {
    host = text.ends_with(".npy") ? load_npy(name, text, type_for, warnings)
                                  : from_literal(parse_literal(text), host.type, parameter.rank);
  }
  Array texels(queue, ElementType::scalar(static_cast<ElementKind>(host.type.Is)),
               std::span<const std::int64_t>(host.shape), {.order = host.order});
  texels.upload_bytes(host.bytes);
  return {Image::from(texels, axes), {texels, host.type}};
}

const Values::ImageWithArray &Values::image_named(const std::string &name, const Queue &queue) {
  if (auto found = images_.find(name); found != images_.end())
    return found->second;
  std::optional<std::size_t> position = position_of(name);
  if (!position || !vkkc::isImage(description_.Arguments[*position]))
    throw InputError(quote(name) + " is not an image argument of kernel " + quote(kernel_.name()));
  if (!started_.insert(name).second)
    throw InputError(quote(name) + " refers to itself");
  auto make = [&] { return make_image(name, kernel_.parameters()[*position], queue); };
  return images_.emplace(name, about(name, make)).first->second;
}

/// `user` is the argument whose type and layout the array takes.
Array Values::make_array(const std::string &name, const std::string &text, std::size_t user,
                         const Queue &queue) {
  const vkkc::Argument &parameter = description_.Arguments[user];
  ElementType type = kernel_.parameters()[user].type;
  std::string source = text;
  std::vector<std::string> suffixes = take_suffixes(source);
  std::optional<Order> order = order_for(parameter, suffixes);

  auto make_whole = [&] {
    if (source.starts_with('@'))
      return reinterpreted(array_named(source.substr(1), user, queue).array, type);
    if (std::optional<Shape> shape = shape_of_zeros(source)) {
      Array array(queue, type, *shape, {.order = order.value_or(Order::row_major)});
      array.zero();
      return array;
    }
    if (source.find_first_of("[{") == std::string::npos && !source.ends_with(".npy") &&
        parameter.Rank != 0)
      throw InputError("expected a JSON list, zeros:SHAPE, FILE.npy or @NAME, not " +
                       quote(source));
    HostArray host = read_host_array(name, source, parameter.Type, parameter.Rank);
    if (order)
      host = reordered(std::move(host), *order);
    Array array(queue, type, std::span<const std::int64_t>(host.shape), {.order = host.order});
    array.upload_bytes(host.bytes);
    return array;
  };
  Array array = make_whole();
  for (const std::string &suffix : suffixes)
    array = apply_suffix(array, suffix);
  return array;
}

const Values::TypedArray &Values::array_named(const std::string &name, std::size_t user,
                                              const Queue &queue) {
  if (auto found = arrays_.find(name); found != arrays_.end())
    return found->second;
  check_is_array(name);
  if (!started_.insert(name).second)
    throw InputError(quote(name) + " refers to itself");
  std::optional<std::size_t> position = position_of(name);
  if (position && vkkc::isImage(description_.Arguments[*position]))
    throw InputError(quote(name) + " is an image, not an array");
  user = position.value_or(user);
  Array array = about(
      name, [&] { return make_array(name, texts_.at(position ? name : "@" + name), user, queue); });
  return arrays_.emplace(name, TypedArray{array, description_.Arguments[user].Type}).first->second;
}

std::vector<Argument> Values::make_arguments(const Queue &queue) {
  std::vector<Argument> arguments;
  for (std::size_t i = 0; i < kernel_.parameters().size(); ++i) {
    const vkkc::Argument &parameter = description_.Arguments[i];
    if (vkkc::isImage(parameter)) {
      arguments.emplace_back(image_named(parameter.Name, queue).image);
      continue;
    }
    if (parameter.Is == vkkc::Argument::Kind::Sampler) {
      arguments.emplace_back(
          about(parameter.Name, [&] { return parse_sampler(texts_.at(parameter.Name)); }));
      continue;
    }
    if (vkkc::isBuffer(parameter)) {
      if (texts_.at(parameter.Name) == "null")
        arguments.emplace_back(nullptr);
      else
        arguments.emplace_back(array_named(parameter.Name, i, queue).array);
      continue;
    }
    bool is_length = parameter.Is == vkkc::Argument::Kind::SharedView;
    DataType type = is_length ? scalar_type(DataType::Kind::UInt32) : parameter.Type;
    std::vector<std::byte> &bytes = scalars_[parameter.Name];
    bytes = about(parameter.Name, [&] {
      const std::string &text = texts_.at(parameter.Name);
      if (!text.starts_with("zeros:") && !text.starts_with('@'))
        if (HostArray host = read_host_array(parameter.Name, text, type, 0); host.shape.empty())
          return host.bytes;
      throw InputError("expected a single " + vkkc::describeType(type) + ", not an array");
    });
    arguments.emplace_back(Argument::Bytes{
        is_length ? ElementType::of<std::uint32_t>() : kernel_.parameters()[i].type, bytes.data()});
  }
  for (const auto &[name, text] : texts_)
    if (name.starts_with('@') && !arrays_.contains(name.substr(1)))
      throw InputError("no argument uses " + quote(name));
  return arguments;
}

HostArray Values::download(const std::string &name) const {
  auto image = images_.find(name);
  const auto &[array, type] = image != images_.end() ? image->second.texels : arrays_.at(name);
  if (image != images_.end())
    image->second.image.copy_to(array);
  HostArray host{type,
                 {array.shape().begin(), array.shape().end()},
                 array.order(),
                 std::vector<std::byte>(array.size_bytes())};
  array.download_bytes(host.bytes);
  return host;
}

} // namespace vkk::run
