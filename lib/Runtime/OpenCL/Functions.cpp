#include "OpenCL/Functions.h"

#include "Platform/Loader.h"

namespace vkk::runtime::opencl {

Functions::Functions(const std::string &library) {
  Loader loader("OpenCL", library);
#define VKK_LOAD(name) loader.require(#name, name);
  VKK_OPENCL_FUNCTIONS(VKK_LOAD)
#undef VKK_LOAD
}

void check(cl_int status, const char *action) {
  switch (status) {
  case CL_SUCCESS: return;
  case CL_OUT_OF_HOST_MEMORY:
    fail(ErrorCode::out_of_memory, "cannot ", action, ": out of host memory");
  case CL_MEM_OBJECT_ALLOCATION_FAILURE:
  case CL_OUT_OF_RESOURCES:
    fail(ErrorCode::out_of_memory, "cannot ", action, ": out of device memory or resources");
  default:
    fail(ErrorCode::driver_failure, "cannot ", action, ": the driver returned OpenCL error ",
         status);
  }
}

} // namespace vkk::runtime::opencl
