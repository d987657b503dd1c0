#include "OpenCL/OpenCLDriver.h"

#include "OpenCL/AdaptModule.h"
#include "Platform/Message.h"
#include "Platform/Settings.h"

#include <CL/cl_ext.h>

#include <algorithm>
#include <limits>
#include <mutex>

namespace vkk::runtime {
namespace opencl {
namespace {

template <class Item, class Function, class... Arguments>
std::vector<Item> enumerate(Function function, Arguments... arguments) {
  cl_uint count = 0;
  if (function(arguments..., 0, nullptr, &count) != CL_SUCCESS || count == 0)
    return {};
  std::vector<Item> items(count);
  check(function(arguments..., count, items.data(), nullptr), "list OpenCL's devices");
  return items;
}

std::uint32_t saturate(std::uint64_t value) {
  return static_cast<std::uint32_t>(
      std::min<std::uint64_t>(value, std::numeric_limits<std::int32_t>::max()));
}

DeviceLimits limits_of(const Functions &cl, cl_device_id device) {
  DeviceLimits limits;
  limits.max_invocations =
      saturate(query<std::size_t>(cl.clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_GROUP_SIZE));
  // A device may have more than three dimensions.
  auto sizes =
      query<std::array<std::size_t, 16>>(cl.clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  limits.max_workgroup_size = {saturate(sizes[0]), saturate(sizes[1]), saturate(sizes[2])};
  // OpenCL tells no limit, but GPUs have these.
  limits.max_groups = {std::numeric_limits<std::int32_t>::max(), 65535, 65535};
  limits.max_shared_bytes =
      saturate(query<cl_ulong>(cl.clGetDeviceInfo, device, CL_DEVICE_LOCAL_MEM_SIZE));
  auto parameter_bytes =
      query<std::size_t>(cl.clGetDeviceInfo, device, CL_DEVICE_MAX_PARAMETER_SIZE);
  limits.max_bindings = saturate((parameter_bytes - vkkc::MaxPushConstantBytes) / 8);
  limits.max_sets = 1;
  limits.max_bound_bytes = limits.max_allocation_bytes =
      query<cl_ulong>(cl.clGetDeviceInfo, device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  // Only devices with cl_intel_required_subgroup_size tell.
  auto lanes = query<std::array<std::size_t, 64>>(cl.clGetDeviceInfo, device,
                                                  CL_DEVICE_SUB_GROUP_SIZES_INTEL);
  if (std::span known(lanes.begin(), std::ranges::find(lanes, 0)); !known.empty()) {
    limits.min_subgroup_size = saturate(std::ranges::min(known));
    limits.max_subgroup_size = saturate(std::ranges::max(known));
  }
  return limits;
}

/// Whether the device's version, as in "OpenCL 3.0 and any text", is older than, say, "2.1".
bool is_older_than(const Functions &cl, cl_device_id device, std::string_view version) {
  return query<std::string>(cl.clGetDeviceInfo, device, CL_DEVICE_VERSION) <
         concat("OpenCL ", version);
}

/// Names what a device may have without an extension, as the manifest and messages name it.
void add_core_features(const Functions &cl, cl_device_id device, std::vector<std::string> &names) {
  // The extension itself also promises that subgroups advance independently, which no kernel needs.
  if (query<cl_uint>(cl.clGetDeviceInfo, device, CL_DEVICE_MAX_NUM_SUB_GROUPS) != 0 &&
      std::ranges::count(names, "cl_khr_subgroups") == 0)
    names.emplace_back("cl_khr_subgroups");

  // Some drivers list only their newest version.
  auto languages = query<std::string>(cl.clGetDeviceInfo, device, CL_DEVICE_IL_VERSION);
  bool takes_newer = false;
  for (int minor = 9; minor >= 0; --minor) {
    std::string name = concat("SPIR-V_1.", minor);
    takes_newer = takes_newer || languages.find(name) != std::string::npos;
    if (takes_newer)
      names.push_back(name);
  }

  bool has_every_fence = is_older_than(cl, device, "3.0");
  auto fences = query<cl_device_atomic_capabilities>(cl.clGetDeviceInfo, device,
                                                     CL_DEVICE_ATOMIC_FENCE_CAPABILITIES);
  if (has_every_fence || (fences & CL_DEVICE_ATOMIC_SCOPE_DEVICE) != 0)
    names.emplace_back("CL_DEVICE_ATOMIC_SCOPE_DEVICE");
  if (has_every_fence || (fences & CL_DEVICE_ATOMIC_ORDER_SEQ_CST) != 0)
    names.emplace_back("CL_DEVICE_ATOMIC_ORDER_SEQ_CST");
}

DeviceInfo describe_device(const Functions &cl, cl_device_id device) {
  auto text = [&](cl_device_info what) {
    return query<std::string>(cl.clGetDeviceInfo, device, what);
  };
  DeviceInfo info;
  info.backend = Backend::opencl;
  auto type = query<cl_device_type>(cl.clGetDeviceInfo, device, CL_DEVICE_TYPE);
  if ((type & CL_DEVICE_TYPE_CPU) != 0)
    info.kind = DeviceKind::cpu;
  else if ((type & CL_DEVICE_TYPE_GPU) != 0)
    info.kind =
        query<cl_bool>(cl.clGetDeviceInfo, device, CL_DEVICE_HOST_UNIFIED_MEMORY) != CL_FALSE
            ? DeviceKind::integrated_gpu
            : DeviceKind::discrete_gpu;
  info.name = text(CL_DEVICE_NAME);
  info.driver = concat(text(CL_DEVICE_VERSION), ", driver ", text(CL_DRIVER_VERSION));
  if (text(CL_DEVICE_IL_VERSION).find("SPIR-V") != std::string::npos &&
      query<cl_uint>(cl.clGetDeviceInfo, device, CL_DEVICE_ADDRESS_BITS) == 64)
    info.targets = {"opencl"};
  std::string extensions = text(CL_DEVICE_EXTENSIONS);
  for (std::size_t end = 0, start = 0;
       (start = extensions.find_first_not_of(' ', end)) != std::string::npos;) {
    end = extensions.find(' ', start);
    info.features.push_back(extensions.substr(start, end - start));
  }
  add_core_features(cl, device, info.features);
  info.limits = limits_of(cl, device);
  return info;
}

/// Empty if the runtime can use it.
std::string why_unusable(const Functions &cl, cl_device_id device, const DeviceInfo &info) {
  if (info.targets.empty())
    return concat("the OpenCL driver of ", info.name, " does not take 64-bit SPIR-V");
  // It may take SPIR-V through cl_khr_il_program, but lacks functions that the runtime calls.
  if (is_older_than(cl, device, "2.1"))
    return concat("the OpenCL driver of ", info.name, " is older than OpenCL 2.1");
  return "";
}

} // namespace

OpenCLDriver::OpenCLDriver(const Functions &functions, cl_device_id id,
                           const DeviceInfo &description)
    : cl(functions), device(id),
      context(create(cl.clReleaseContext, "open the device", cl.clCreateContext, nullptr, 1,
                     &device, nullptr, nullptr)),
      mapping_queue(make_queue()) {
  info = description;
  identity = concat("opencl ", info.name, " ", info.driver, " ", adaptation_revision);
}

Owned<cl_command_queue> OpenCLDriver::make_queue() const {
  std::array<cl_queue_properties, 3> properties{CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
  return create(cl.clReleaseCommandQueue, "make a queue", cl.clCreateCommandQueueWithProperties,
                context.get(), device, properties.data());
}

std::unique_ptr<Buffer> OpenCLDriver::allocate(Heap heap, std::uint64_t bytes) {
  return std::make_unique<OpenCLBuffer>(*this, heap, bytes);
}

OpenCLBuffer::OpenCLBuffer(const OpenCLDriver &driver, Heap heap, std::uint64_t size)
    : driver_(driver) {
  bytes = size;
  if (heap == Heap::device) {
    on_device();
    return;
  }
  pinned_ = make_memory(CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR);
  cl_int status = CL_SUCCESS;
  mapped = static_cast<std::byte *>(driver.cl.clEnqueueMapBuffer(
      driver.mapping_queue.get(), pinned_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size, 0,
      nullptr, nullptr, &status));
  check(status, "map host memory");
}

OpenCLBuffer::~OpenCLBuffer() {
  if (mapped == nullptr)
    return;
  driver_.cl.clEnqueueUnmapMemObject(driver_.mapping_queue.get(), pinned_.get(), mapped, 0, nullptr,
                                     nullptr);
  driver_.cl.clFinish(driver_.mapping_queue.get());
}

Owned<cl_mem> OpenCLBuffer::make_memory(cl_mem_flags flags) const {
  return create(driver_.cl.clReleaseMemObject, concat("allocate ", bytes, " bytes").c_str(),
                driver_.cl.clCreateBuffer, driver_.context.get(), flags, bytes, nullptr);
}

cl_mem OpenCLBuffer::on_device() {
  if (!on_device_)
    on_device_ = make_memory(CL_MEM_READ_WRITE);
  return on_device_.get();
}

} // namespace opencl

std::vector<Adapter> opencl_adapters(const Settings &settings) {
  using namespace opencl;
  // While one thread starts the drivers, ocl-icd and PoCL tell the others that there are none.
  static std::mutex starting;
  std::scoped_lock lock(starting);
  Functions cl(settings.opencl_library);
  std::vector<Adapter> adapters;
  for (cl_platform_id platform : enumerate<cl_platform_id>(cl.clGetPlatformIDs))
    for (cl_device_id device :
         enumerate<cl_device_id>(cl.clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL)) {
      DeviceInfo info = describe_device(cl, device);
      if (std::string reason = why_unusable(cl, device, info); !reason.empty()) {
        adapters.push_back({info, nullptr, reason});
        continue;
      }
      settings.restrict_device(info);
      adapters.push_back(
          {info, [cl, device, info] { return std::make_unique<OpenCLDriver>(cl, device, info); }});
    }
  if (adapters.empty())
    fail(ErrorCode::no_device, "no OpenCL driver is installed");
  return adapters;
}

} // namespace vkk::runtime
