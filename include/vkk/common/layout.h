// How the elements of an N-d array lie in memory.
#pragma once

namespace vkk {

/// No gaps, and the last index varies fastest, as in C.
struct row_major {};

/// No gaps, and the first index varies fastest, as in Fortran.
struct column_major {};

/// Each axis has its own stride, which may be zero or negative.
struct strided {};

} // namespace vkk
