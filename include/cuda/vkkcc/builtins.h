// The compiler's builtins, as device functions.
#pragma once

#include <vkkcc/qualifiers.h>

// Its codes have members that the kernel language uses on both sides.
#include <vkk/kernel/builtin_codes.h>

#pragma clang attribute push(__attribute__((device)), apply_to = function)
#include <vkk/kernel/device_builtins.h>
#pragma clang attribute pop
