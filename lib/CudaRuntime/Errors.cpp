#include "Errors.h"

#include "Preparation.h"

#include <hip/hip_runtime_api.h>
#include <vkk/runtime/error.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>
#include <utility>

namespace vkk::cuda {
namespace {

thread_local cudaError_t last_error = cudaSuccess;
std::atomic<cudaError_t> sticky_error = cudaSuccess;

Failure failure_for(const Error &error) {
  switch (error.code()) {
  case ErrorCode::invalid_argument: return {cudaErrorInvalidValue, error.what()};
  case ErrorCode::bad_bundle: return {cudaErrorInvalidKernelImage, error.what()};
  case ErrorCode::no_device: return {cudaErrorNoDevice, error.what()};
  case ErrorCode::unsupported: return {cudaErrorLaunchOutOfResources, error.what()};
  // Programs try for as much as they can get.
  case ErrorCode::out_of_memory: return {cudaErrorMemoryAllocation};
  case ErrorCode::device_lost:
    // A static object may free its memory after the driver has shut down.
    if (has_main_ended())
      return {cudaErrorCudartUnloading};
    return {sticky_error = cudaErrorLaunchFailure, error.what()};
  default: return {cudaErrorUnknown, error.what()};
  }
}

Failure current_failure() {
  try {
    throw;
  } catch (const Failure &failure) {
    return failure;
  } catch (const Fault &fault) {
    bool is_assertion = fault.report().message.starts_with("assertion failed");
    return {sticky_error = is_assertion ? cudaErrorAssert : cudaErrorLaunchFailure, fault.what()};
  } catch (const Error &error) {
    return failure_for(error);
  } catch (const std::bad_alloc &) {
    return {cudaErrorMemoryAllocation};
  } catch (const std::exception &error) {
    return {cudaErrorUnknown, error.what()};
  }
}

/// A program's kernels go by their symbols, and a message names one at most.
std::string with_readable_kernel(std::string message) {
  std::size_t quote = message.find("'_Z");
  if (quote == std::string::npos)
    return message;
  std::string symbol =
      message.substr(quote + 1, message.find_first_of(".'", quote + 1) - quote - 1);
  char *name = abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr);
  if (name != nullptr)
    message.replace(quote + 1, symbol.size(), name);
  std::free(name);
  return message;
}

} // namespace

cudaError_t note_current_exception() noexcept {
  Failure failure = current_failure();
  // Many programs check no error, and a launch in a loop would repeat its own.
  thread_local std::size_t last_printed = 0;
  if (std::size_t hash = std::hash<std::string>()(failure.explanation);
      !failure.explanation.empty() && std::exchange(last_printed, hash) != hash)
    std::fprintf(stderr, "vkkcc: error: %s\n", with_readable_kernel(failure.explanation).c_str());
  if (failure.code != cudaErrorNotReady)
    last_error = failure.code;
  return failure.code;
}

void throw_if_faulted() { require(sticky_error == cudaSuccess, sticky_error); }
void forget_fault() { last_error = sticky_error = cudaSuccess; }

} // namespace vkk::cuda

using namespace vkk::cuda;

cudaError_t cudaGetLastError() { return std::exchange(last_error, cudaSuccess); }
cudaError_t cudaPeekAtLastError() { return last_error; }

#define VKKCC_NAMES_OF_ERRORS(success, unknown)                                                    \
  switch (error) {                                                                                 \
  case cudaSuccess: return success; VKKCC_ERRORS(VKKCC_CASE)                                       \
  }                                                                                                \
  return unknown;

const char *cudaGetErrorName(cudaError_t error) {
#define VKKCC_CASE(name, code, text)                                                               \
  case code: return "cudaError" #name;
  VKKCC_NAMES_OF_ERRORS("cudaSuccess", "unrecognized error code")
#undef VKKCC_CASE
}

const char *hipGetErrorName(cudaError_t error) {
#define VKKCC_CASE(name, code, text)                                                               \
  case code: return "hipError" #name;
  VKKCC_NAMES_OF_ERRORS("hipSuccess", "hipErrorUnknown")
#undef VKKCC_CASE
}

const char *cudaGetErrorString(cudaError_t error) {
#define VKKCC_CASE(name, code, text)                                                               \
  case code: return text;
  VKKCC_NAMES_OF_ERRORS("no error", "unrecognized error code")
#undef VKKCC_CASE
}
