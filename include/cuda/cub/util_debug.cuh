// Reports of failed runtime calls.
#pragma once

#include <cub/config.cuh>
#include <stdio.h>
#include <stdlib.h>

namespace VKKCC_CUB {

/// Returns `error`, and prints it if `CUB_STDERR` is defined.
inline cudaError_t Debug(cudaError_t error, const char* file, int line) {
#ifdef CUB_STDERR
  if (error != cudaSuccess)
    fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(error));
#endif
  return error;
}

} // namespace VKKCC_CUB

#define CubDebug(call) ::cub::Debug(static_cast<cudaError_t>(call), __FILE__, __LINE__)
#define CubDebugExit(call)                                                                         \
  if (CubDebug(call)) {                                                                            \
    exit(1);                                                                                       \
  }
#define HipcubDebug(call) CubDebug(call)
