// In a kernel its size must be a constant.
#pragma once

#include <stddef.h>

#define alloca __builtin_alloca
