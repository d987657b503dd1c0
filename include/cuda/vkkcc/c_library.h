// The parts of the C library that device code has, beside the mathematics.
#pragma once

#include <vkkcc/qualifiers.h>

extern "C" {
__device__ int printf(const char* format, ...);
__device__ void __assert_fail(const char* condition, const char* file, unsigned line,
                              const char* function) noexcept __attribute__((noreturn));
__device__ void abort() noexcept __attribute__((noreturn));
// A kernel that reaches these is refused at that line.
__device__ void* malloc(__SIZE_TYPE__ bytes) noexcept;
__device__ void free(void* memory) noexcept;
}

static VKKCC_DEVICE void* memcpy(void* to, const void* from, __SIZE_TYPE__ bytes) {
  return __builtin_memcpy(to, from, bytes);
}
static VKKCC_DEVICE void* memset(void* to, int byte, __SIZE_TYPE__ bytes) {
  return __builtin_memset(to, byte, bytes);
}

#define VKKCC_NO_CLOCK VKKCC_MISSING("a kernel has no clock in vkkc; time it with events")
__device__ long clock() VKKCC_NO_CLOCK;
__device__ long long clock64() VKKCC_NO_CLOCK;
#undef VKKCC_NO_CLOCK

// Programs rely on getting these, as they do from NVIDIA's headers.
#include <assert.h>
#include <new>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <type_traits>
#include <utility>
