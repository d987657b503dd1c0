// Stands in front of the OpenCL loader, which it links, and misbehaves on request. The runtime
// opens it through VKK_OPENCL_LIBRARY. VKK_TEST_DRIVER may ask for:
//
//   no-spirv      the device takes only OpenCL C, as NVIDIA's do
//   show-options  each build writes its options to stderr
//   small-groups  kernels allow 16 invocations in a workgroup
//   small-memory  device memory runs out at 256 MiB
//   always-busy   no submission is seen to end
//   lose-submit, lose-wait, lose-counter  the device is lost, and that call shows it
#include "Misbehaviour.h"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include <atomic>
#include <cstdio>
#include <dlfcn.h>

#define REAL(name) reinterpret_cast<decltype(&name)>(dlsym(RTLD_NEXT, #name))

namespace {

// OpenCL's functions have no place for a context.
std::atomic<std::size_t> allocated = 0;

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the header's are long.
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void* value,
                       size_t* size) {
  bool is_hidden = what == CL_DEVICE_IL_VERSION && wants("no-spirv");
  return is_hidden ? CL_INVALID_VALUE : REAL(clGetDeviceInfo)(device, what, room, value, size);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, void (*notify)(cl_program, void*), void* context) {
  note_compile();
  if (wants("show-options"))
    std::fprintf(stderr, "built with '%s'\n", options);
  return REAL(clBuildProgram)(program, count, devices, options, notify, context);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info what, size_t room, void* value,
                                size_t* size) {
  cl_int status = REAL(clGetKernelWorkGroupInfo)(kernel, device, what, room, value, size);
  if (what == CL_KERNEL_WORK_GROUP_SIZE && wants("small-groups"))
    *static_cast<size_t*>(value) = 16;
  return status;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host,
                      cl_int* status) {
  if (wants("small-memory") && allocated + bytes > 256 << 20) {
    *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return nullptr;
  }
  allocated += bytes;
  return REAL(clCreateBuffer)(context, flags, bytes, host, status);
}

cl_int clReleaseMemObject(cl_mem memory) {
  size_t bytes = 0;
  clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof bytes, &bytes, nullptr);
  allocated -= bytes;
  return REAL(clReleaseMemObject)(memory);
}

cl_int clFlush(cl_command_queue queue) {
  return wants("lose-submit") ? CL_OUT_OF_RESOURCES : REAL(clFlush)(queue);
}

cl_int clWaitForEvents(cl_uint count, const cl_event* events) {
  return wants("lose-wait") ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
                            : REAL(clWaitForEvents)(count, events);
}

cl_int clGetEventInfo(cl_event event, cl_event_info what, size_t room, void* value, size_t* size) {
  cl_int status = REAL(clGetEventInfo)(event, what, room, value, size);
  if (what == CL_EVENT_COMMAND_EXECUTION_STATUS && wants("lose-counter"))
    *static_cast<cl_int*>(value) = CL_OUT_OF_RESOURCES;
  if (what == CL_EVENT_COMMAND_EXECUTION_STATUS && wants("always-busy"))
    *static_cast<cl_int*>(value) = CL_RUNNING;
  return status;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
