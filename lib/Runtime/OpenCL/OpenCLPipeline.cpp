// Builds a program from SPIR-V, or from the binary that an earlier build gave.
#include "Module/PrivateArrays.h"
#include "OpenCL/AdaptModule.h"
#include "OpenCL/OpenCLDriver.h"
#include "Platform/Message.h"

#include <algorithm>
#include <bit>

namespace vkk::runtime::opencl {

OpenCLPipeline::OpenCLPipeline(const OpenCLDriver &driver, const PipelineSource &source)
    : driver_(driver), name_(source.variant.EntryPoint), subgroup_size_(source.subgroup_size) {
  const Functions &cl = driver.cl;
  if (!build_from_binary(source))
    build_from_module(source);
  kernel_ = create(cl.clReleaseKernel, "find the entry point", cl.clCreateKernel, program_.get(),
                   name_.c_str());
  max_invocations_ = query<std::size_t>(cl.clGetKernelWorkGroupInfo, kernel(), driver.device,
                                        CL_KERNEL_WORK_GROUP_SIZE);
  safe_invocations_ = max_invocations_;
  if (driver.info.kind != DeviceKind::cpu)
    return;
  // PoCL may keep a whole workgroup's arrays on one thread's stack, and does not check its end.
  if (std::uint64_t bytes = private_array_bytes(source.module); bytes != 0) {
    constexpr std::uint64_t half_of_a_stack = 4 << 20;
    safe_invocations_ =
        std::clamp<std::size_t>(std::bit_floor(half_of_a_stack / bytes), 1, max_invocations_);
  }
}

bool OpenCLPipeline::build_from_binary(const PipelineSource &source) {
  if (source.cached.empty())
    return false;
  const Functions &cl = driver_.cl;
  std::size_t size = source.cached.size();
  const auto *binary = reinterpret_cast<const unsigned char *>(source.cached.data());
  program_ = {cl.clCreateProgramWithBinary(driver_.context.get(), 1, &driver_.device, &size,
                                           &binary, nullptr, nullptr),
              {cl.clReleaseProgram}};
  return program_ && cl.clBuildProgram(program_.get(), 1, &driver_.device,
                                       adapt_options(source, driver_.info).c_str(), nullptr,
                                       nullptr) == CL_SUCCESS;
}

void OpenCLPipeline::build_from_module(const PipelineSource &source) {
  const Functions &cl = driver_.cl;
  std::vector<std::uint32_t> code = adapt_module(source, driver_.info);
  program_ = create(cl.clReleaseProgram, "load the module", cl.clCreateProgramWithIL,
                    driver_.context.get(), code.data(), 4 * code.size());
  cl_int status = cl.clBuildProgram(program_.get(), 1, &driver_.device,
                                    adapt_options(source, driver_.info).c_str(), nullptr, nullptr);
  if (status == CL_BUILD_PROGRAM_FAILURE)
    fail(ErrorCode::driver_failure, "cannot compile the module: ",
         query<std::string>(cl.clGetProgramBuildInfo, program_.get(), driver_.device,
                            CL_PROGRAM_BUILD_LOG));
  check(status, "compile the module");
}

std::vector<std::byte> OpenCLPipeline::serialize() {
  const Functions &cl = driver_.cl;
  std::vector<std::byte> binary(
      query<std::size_t>(cl.clGetProgramInfo, program_.get(), CL_PROGRAM_BINARY_SIZES));
  std::array destinations{binary.data()};
  if (cl.clGetProgramInfo(program_.get(), CL_PROGRAM_BINARIES, sizeof destinations, &destinations,
                          nullptr) != CL_SUCCESS)
    return {};
  return binary;
}

std::vector<std::string> OpenCLPipeline::statistics() const {
  auto bytes = [&](cl_kernel_work_group_info what) {
    return query<cl_ulong>(driver_.cl.clGetKernelWorkGroupInfo, kernel(), driver_.device, what);
  };
  return {concat("Private Memory Size = ", bytes(CL_KERNEL_PRIVATE_MEM_SIZE)),
          concat("Local Memory Size = ", bytes(CL_KERNEL_LOCAL_MEM_SIZE)),
          concat("Max Workgroup Size = ", max_invocations_)};
}

void OpenCLPipeline::check_workgroup(const std::array<std::int64_t, 3> &size) const {
  std::array<std::size_t, 3> local{};
  std::ranges::copy(size, local.begin());
  if (local[0] * local[1] * local[2] > max_invocations_)
    fail(ErrorCode::unsupported, "kernel '", name_, "' has the workgroup size ", join(size, ","),
         ", but ", driver_.info.name, " allows it ", max_invocations_, " invocations");
  if (subgroup_size_ != 0 &&
      query<std::size_t>(driver_.cl.clGetKernelSubGroupInfo, kernel(), driver_.device,
                         CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, sizeof local,
                         local.data()) != subgroup_size_)
    fail(ErrorCode::unsupported, "kernel '", name_, "' is unsupported on ", driver_.info.name,
         ": it needs subgroup size ", subgroup_size_);
}

std::unique_ptr<Pipeline> OpenCLDriver::make_pipeline(const PipelineSource &source) {
  return std::make_unique<OpenCLPipeline>(*this, source);
}

} // namespace vkk::runtime::opencl
