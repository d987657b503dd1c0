// What every OpenCL C source sees: the language's types and constants. Clang declares the
// functions.
#pragma once
#pragma clang system_header

#include <opencl-c-base.h>

// That header promises these for any SPIR-V target.
#undef __opencl_c_atomic_scope_all_devices
#undef __opencl_c_work_group_collective_functions
#undef __opencl_c_integer_dot_product_input_4x8bit
#undef __opencl_c_integer_dot_product_input_4x8bit_packed
#undef cl_khr_extended_bit_ops
#undef cl_khr_integer_dot_product
#undef cl_ext_float_atomics

// Each work-item makes its share of a copy at once, so an event is only a number, and waiting is a
// barrier. Clang's own event has a type that no shader has.
#define event_t int
#define wait_group_events(count, events) barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define async_work_group_copy(to, from, count, event)                                              \
  async_work_group_strided_copy(to, from, count, 1, event)
#define async_work_group_strided_copy(to, from, count, stride, event)                              \
  ({                                                                                               \
    __auto_type __to = &*(to);                                                                     \
    __auto_type __from = &*(from);                                                                 \
    size_t __count = (count), __stride = (stride);                                                 \
    for (size_t __i = __vkk_item(); __i < __count; __i += __vkk_items())                           \
      __to[__i * __vkk_step(__to, __stride)] = __from[__i * __vkk_step(__from, __stride)];         \
    (int)(event);                                                                                  \
  })

static inline size_t __vkk_item(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
         get_local_id(0);
}
static inline size_t __vkk_items(void) {
  return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

/// The stride is that of the side in global memory.
static inline __attribute__((overloadable)) size_t __vkk_step(const __global void *side,
                                                              size_t stride) {
  return stride;
}
static inline __attribute__((overloadable)) size_t __vkk_step(const __local void *side,
                                                              size_t stride) {
  return 1;
}
