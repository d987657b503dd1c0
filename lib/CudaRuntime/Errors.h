// Turns what the runtime throws into CUDA's error codes.
#pragma once

#include <cuda_runtime_api.h>

#include <string>

namespace vkk::cuda {

struct Failure {
  cudaError_t code;
  /// For the standard error, where the cause is vkkc's own and the code alone would not tell it.
  std::string explanation{};
};

inline void require(bool holds, cudaError_t otherwise = cudaErrorInvalidValue) {
  if (!holds)
    throw Failure{otherwise};
}

/// For a pointer through which a function gives its result.
template <class T> T &result_in(T *place) {
  require(place != nullptr);
  return *place;
}

/// Call while an exception is being handled. It becomes the thread's last error.
cudaError_t note_current_exception() noexcept;

/// A kernel's fault stays until the device is reset.
void throw_if_faulted();
void forget_fault();

/// The body of an API function.
template <class Action> cudaError_t guarded(Action action) noexcept {
  try {
    action();
    return cudaSuccess;
  } catch (...) {
    return note_current_exception();
  }
}

} // namespace vkk::cuda
