// NumPy's .npy format, versions 1 to 3.
#pragma once

#include "HostArray.h"

#include <iosfwd>

namespace vkk::run {

/// The result has the file's own type and order. It is little-endian, and its bools are 0 or 1.
HostArray read_npy(std::istream &in);

/// NumPy has no bfloat16, bit-fields or unions: they become float32, whole integers and the first
/// member.
void write_npy(HostArray array, std::ostream &out);

} // namespace vkk::run
