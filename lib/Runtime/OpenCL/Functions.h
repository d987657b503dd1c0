// The OpenCL functions that the runtime calls, found at run time.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include <memory>
#include <string>

// clang-format off
#define VKK_OPENCL_FUNCTIONS(X) \
  X(clBuildProgram) X(clCreateBuffer) X(clCreateCommandQueueWithProperties) X(clCreateContext) \
  X(clCreateKernel) X(clCreateProgramWithBinary) X(clCreateProgramWithIL) \
  X(clEnqueueBarrierWithWaitList) X(clEnqueueCopyBuffer) X(clEnqueueFillBuffer) \
  X(clEnqueueMapBuffer) X(clEnqueueMarkerWithWaitList) X(clEnqueueNDRangeKernel) \
  X(clEnqueueReadBuffer) X(clEnqueueUnmapMemObject) X(clEnqueueWriteBuffer) X(clFinish) X(clFlush) \
  X(clGetDeviceIDs) X(clGetDeviceInfo) X(clGetEventInfo) X(clGetEventProfilingInfo) \
  X(clGetKernelSubGroupInfo) X(clGetKernelWorkGroupInfo) X(clGetPlatformIDs) \
  X(clGetProgramBuildInfo) X(clGetProgramInfo) X(clReleaseCommandQueue) X(clReleaseContext) \
  X(clReleaseEvent) X(clReleaseKernel) X(clReleaseMemObject) X(clReleaseProgram) X(clRetainEvent) \
  X(clSetKernelArg) X(clWaitForEvents)
// clang-format on

namespace vkk::runtime::opencl {

struct Functions {
  explicit Functions(const std::string &library);

#define VKK_DECLARE(name) decltype(&::name) name = nullptr;
  VKK_OPENCL_FUNCTIONS(VKK_DECLARE)
#undef VKK_DECLARE
};

/// `action` reads after "cannot".
void check(cl_int status, const char *action);

template <class Handle> struct Release {
  cl_int (*function)(Handle) = nullptr;
  void operator()(Handle handle) const { function(handle); }
};

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release<Handle>>;

/// Calls `function(arguments..., &status)`.
template <class Handle, class Function, class... Arguments>
Owned<Handle> create(cl_int (*release)(Handle), const char *action, Function function,
                     Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  Owned<Handle> made(function(arguments..., &status), {release});
  check(status, action);
  return made;
}

/// Calls `function(arguments..., size, value, &size)`. Empty or 0 if the driver does not know.
template <class Value, class Function, class... Arguments>
Value query(Function function, Arguments... arguments) {
  Value value{};
  if constexpr (std::is_same_v<Value, std::string>) {
    std::size_t size = 0;
    function(arguments..., 0, nullptr, &size);
    value.resize(size + 1);
    function(arguments..., size, value.data(), nullptr);
    value.resize(value.find('\0'));
  } else {
    function(arguments..., sizeof value, &value, nullptr);
  }
  return value;
}

} // namespace vkk::runtime::opencl
