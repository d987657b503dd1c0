// OpenCL C's built-in functions, as C++. Each takes its result's type as a template argument.
#pragma once

#include <builtins/atomics.h>
#include <builtins/conversions.h>
#include <builtins/integers.h>
#include <builtins/math.h>
#include <builtins/vectors.h>
#include <builtins/work_items.h>

namespace vkk::opencl {
/// The compiler declares each function here too, which counts only if the library has none.
namespace missing {}
namespace library {
using namespace missing;
} // namespace library
} // namespace vkk::opencl
