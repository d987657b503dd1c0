// Reads the command line's images and samplers.
#pragma once

#include "HostArray.h"
#include <vkk/runtime/image.h>

namespace vkk::run {

/// Takes `FORMAT:` off the start of `text`.
std::optional<ImageFormat> take_format(std::string &text);

/// The type to read an image's channels as. A file keeps its own, if a format has that.
DataType channel_type_for(const Parameter &parameter, std::optional<ImageFormat> format,
                          const DataType *in_file);

/// Such as `linear` or `nearest,repeat,clamp`.
Sampler parse_sampler(std::string_view text);

} // namespace vkk::run
