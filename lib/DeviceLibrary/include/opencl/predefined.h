// What every OpenCL C source sees: the language's types and constants. Clang declares the functions.
#pragma once

#include <opencl-c-base.h>

// That header promises these for any SPIR-V target.
#undef __opencl_c_atomic_scope_all_devices
#undef __opencl_c_read_write_images
#undef __opencl_c_work_group_collective_functions
#undef __opencl_c_integer_dot_product_input_4x8bit
#undef __opencl_c_integer_dot_product_input_4x8bit_packed
#undef cl_khr_extended_bit_ops
#undef cl_khr_integer_dot_product
#undef cl_ext_float_atomics
#undef __IMAGE_SUPPORT__
