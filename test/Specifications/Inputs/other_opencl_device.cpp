// Stands in front of the OpenCL loader, which it links, and makes the real device look like
// another. VKK_TEST_INVOCATIONS is each kernel's own limit, and VKK_TEST_DRIVER may ask for:
//
//   opencl2.0, opencl2.1  that version, which cannot set specialization constants
//   spirv1.2              no newer SPIR-V
//   core-subgroups        subgroups, but not cl_khr_subgroups
//   every-subgroup        extensions for subgroups that its compiler then rejects
//   save-module           each module is saved as the file that VKK_TEST_MODULE names
#include "../../Unit/Misbehaviour.h"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include <cstdio>
#include <cstring>
#include <dlfcn.h>

#define REAL(name) reinterpret_cast<decltype(&name)>(dlsym(RTLD_NEXT, #name))

namespace {

const char* changed_text(cl_device_info what) {
  if (what == CL_DEVICE_VERSION && (wants("opencl2.0") || wants("opencl2.1")))
    return wants("opencl2.0") ? "OpenCL 2.0 of old" : "OpenCL 2.1 of old";
  if (what == CL_DEVICE_IL_VERSION && wants("spirv1.2"))
    return "SPIR-V_1.2";
  if (what == CL_DEVICE_EXTENSIONS && wants("core-subgroups"))
    return "cl_khr_subgroup_shuffle";
  if (what == CL_DEVICE_EXTENSIONS && wants("every-subgroup"))
    return "cl_khr_subgroup_non_uniform_arithmetic cl_khr_subgroup_non_uniform_vote";
  return nullptr;
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the header's are long.
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void* value,
                       size_t* size) {
  const char* text = changed_text(what);
  if (text == nullptr)
    return REAL(clGetDeviceInfo)(device, what, room, value, size);
  if (size != nullptr)
    *size = std::strlen(text) + 1;
  std::snprintf(static_cast<char*>(value), room, "%s", text);
  return CL_SUCCESS;
}

cl_program clCreateProgramWithIL(cl_context context, const void* module, size_t bytes,
                                 cl_int* status) {
  if (wants("save-module"))
    if (std::FILE* file = std::fopen(std::getenv("VKK_TEST_MODULE"), "wb")) {
      std::fwrite(module, 1, bytes, file);
      std::fclose(file);
    }
  // Only modules with subgroups are SPIR-V 1.3.
  if (wants("every-subgroup") && static_cast<const cl_uint*>(module)[1] >= 0x10300) {
    std::fputs("rejected a module\n", stderr);
    *status = CL_INVALID_VALUE;
    return nullptr;
  }
  return REAL(clCreateProgramWithIL)(context, module, bytes, status);
}

cl_int clSetProgramSpecializationConstant(cl_program program, cl_uint id, size_t bytes,
                                          const void* value) {
  return wants("opencl2.1") ? CL_INVALID_OPERATION
                            : REAL(clSetProgramSpecializationConstant)(program, id, bytes, value);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info what, size_t room, void* value,
                                size_t* size) {
  cl_int status = REAL(clGetKernelWorkGroupInfo)(kernel, device, what, room, value, size);
  if (const char* limit = std::getenv("VKK_TEST_INVOCATIONS");
      limit != nullptr && what == CL_KERNEL_WORK_GROUP_SIZE)
    *static_cast<size_t*>(value) = std::strtoul(limit, nullptr, 10);
  return status;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
