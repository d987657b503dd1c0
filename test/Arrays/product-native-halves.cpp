// A product of the device's own 16-bit floats.
// SLOW: it builds many pipelines.
// RUN: %python %S/Inputs/product_types.py %s %t
// ALSO-ON-OPENCL: cl_khr_fp16
#include <vkk/arrays.h>

using namespace vkk;

[[vkk::array_kernel]] void native_halves(view<const _Float16, 2, strided> a,
                                         view<const _Float16, 2, strided> b, view<_Float16, 2> c) {
  c = matmul(a, b);
}
