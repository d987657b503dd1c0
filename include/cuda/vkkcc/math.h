// The math functions of CUDA and HIP sources. Plain C++ sources get none, as with NVIDIA's headers.
#pragma once

#ifdef __VKKC__
#include <vkkcc/math_standard.h>

#include <vkkcc/math_bessel.h>
#include <vkkcc/math_extra.h>
#include <vkkcc/math_min_max.h>
#endif
