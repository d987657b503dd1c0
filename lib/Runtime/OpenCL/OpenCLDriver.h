// The OpenCL back end's device, buffers and kernels.
#pragma once

#include "Driver.h"
#include "OpenCL/Functions.h"

namespace vkk::runtime::opencl {

class OpenCLDriver final : public Driver {
public:
  OpenCLDriver(const Functions &functions, cl_device_id id, const DeviceInfo &description);

  std::unique_ptr<Buffer> allocate(Heap heap, std::uint64_t bytes) override;
  std::unique_ptr<Pipeline> make_pipeline(const PipelineSource &source) override;
  std::unique_ptr<Stream> make_stream(unsigned index) override;
  /// OpenCL requires it.
  bool has_fused_fma(unsigned /*bits*/) override { return true; }
  double seconds_between(std::uint64_t start_ticks, std::uint64_t end_ticks) const override {
    return static_cast<double>(static_cast<std::int64_t>(end_ticks - start_ticks)) * 1e-9;
  }

  Owned<cl_command_queue> make_queue() const;

  const Functions cl;
  cl_device_id device;
  const Owned<cl_context> context;
  const Owned<cl_command_queue> mapping_queue;
};

/// A kernel may not use memory while it is mapped. So a mapped buffer is pinned host memory, and a
/// twin on the device that commands copy to and from around each kernel that uses it.
class OpenCLBuffer final : public Buffer {
public:
  OpenCLBuffer(const OpenCLDriver &driver, Heap heap, std::uint64_t size);
  OpenCLBuffer(const OpenCLBuffer &) = delete;
  OpenCLBuffer &operator=(const OpenCLBuffer &) = delete;
  ~OpenCLBuffer() override;

  cl_mem on_device();

private:
  Owned<cl_mem> make_memory(cl_mem_flags flags) const;

  const OpenCLDriver &driver_;
  Owned<cl_mem> pinned_, on_device_;
};

class OpenCLPipeline final : public Pipeline {
public:
  OpenCLPipeline(const OpenCLDriver &driver, const PipelineSource &source);
  std::vector<std::byte> serialize() override;
  std::vector<std::string> statistics() const override;
  std::int64_t max_invocations() const override {
    return static_cast<std::int64_t>(safe_invocations_);
  }
  void check_workgroup(const std::array<std::int64_t, 3> &size) const override;

  cl_kernel kernel() const { return kernel_.get(); }

private:
  bool build_from_binary(const PipelineSource &source);
  void build_from_module(const PipelineSource &source);

  const OpenCLDriver &driver_;
  std::string name_;
  std::uint32_t subgroup_size_;
  std::size_t max_invocations_ = 0;
  std::size_t safe_invocations_ = 0; ///< For a workgroup whose size the runtime chooses.
  Owned<cl_program> program_;
  Owned<cl_kernel> kernel_;
};

} // namespace vkk::runtime::opencl
