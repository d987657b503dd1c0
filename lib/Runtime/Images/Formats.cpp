#include "Images/ImageState.h"
#include "Platform/Message.h"

#include <algorithm>

namespace vkk {

using namespace runtime;

namespace {

using NamedFormat = std::pair<std::string_view, ImageFormat>;
#define VKK_NAMED(name, ...) NamedFormat{#name, ImageFormat::name},
constexpr std::array named_formats{VKK_IMAGE_FORMATS(VKK_NAMED) VKK_NAMED(opaque, )};
#undef VKK_NAMED

} // namespace

std::string_view format_name(ImageFormat format) {
  auto found = std::ranges::find(named_formats, format, &NamedFormat::second);
  if (found == named_formats.end())
    refuse("there is no image format ", static_cast<unsigned>(format));
  return found->first;
}

ImageFormat format_named(std::string_view name) {
  auto found = std::ranges::find(named_formats, name, &NamedFormat::first);
  if (found == named_formats.end())
    refuse("there is no image format '", name, "'; names are like rgba8_unorm and r32_float");
  return found->second;
}

ElementType channel_type(ImageFormat format) {
  using enum ElementKind;
  int bytes = detail::channel_bytes_of(format);
  switch (bytes == 0 ? detail::encoding::uint : detail::encoding_of(format)) {
  case detail::encoding::real: return ElementType::scalar(bytes == 2 ? float16 : float32);
  case detail::encoding::snorm:
  case detail::encoding::sint:
    return ElementType::scalar(bytes == 1 ? int8 : bytes == 2 ? int16 : int32);
  default: return ElementType::scalar(bytes == 1 ? uint8 : bytes == 2 ? uint16 : uint32);
  }
}

} // namespace vkk
