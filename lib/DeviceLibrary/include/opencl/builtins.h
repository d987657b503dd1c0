// OpenCL C's built-in functions, as C++. Each takes its result's type as a template argument.
#pragma once

#include <builtins/atomics.h>
#include <builtins/conversions.h>
#include <builtins/integers.h>
#include <builtins/math.h>
#include <builtins/vectors.h>
#include <builtins/work_items.h>
