// A device has no vector registers, so libc++'s algorithms are best left as plain loops.
#pragma once

#define _LIBCPP_HAS_ALGORITHM_VECTOR_UTILS 0
#define _LIBCPP_VECTORIZE_ALGORITHMS 0
