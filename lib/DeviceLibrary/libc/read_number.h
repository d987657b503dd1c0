// What strtol and strtod do, for any type.
#pragma once

#include "decimal.h"

namespace vkk::text {

uint64_t readInteger(const char *Text, char **End, unsigned Base, bool IsSigned);
/// Returns the float's bits.
uint64_t readFloat(const char *Text, char **End, FloatFormat Format);

} // namespace vkk::text
