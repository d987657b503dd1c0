#include "Launches.h"

#include "Context.h"
#include "Errors.h"
#include "Properties.h"
#include "Registry.h"
#include "TextureImage.h"

#include <cstring>

namespace vkk::cuda {
namespace {

/// An argument of a launch may launch a kernel of its own. It is plain, so it serves at exit too.
struct PendingConfigurations {
  std::array<Configuration, 8> stack{};
  std::size_t count = 0;
};
thread_local PendingConfigurations pending;

void check(const Configuration &configuration) {
  const cudaDeviceProp &device = properties();
  auto fits = [](dim3 size, const int(&most)[3]) {
    return size.x - 1 < static_cast<unsigned>(most[0]) &&
           size.y - 1 < static_cast<unsigned>(most[1]) &&
           size.z - 1 < static_cast<unsigned>(most[2]);
  };
  dim3 block = configuration.block;
  require(fits(configuration.grid, device.maxGridSize) && fits(block, device.maxThreadsDim) &&
              block.x * block.y * block.z <= static_cast<unsigned>(device.maxThreadsPerBlock),
          cudaErrorInvalidConfiguration);
}

Launch range_of(const Configuration &configuration) {
  auto [grid, block, shared_bytes, stream] = configuration;
  return {.global = {std::int64_t{grid.x} * block.x, std::int64_t{grid.y} * block.y,
                     std::int64_t{grid.z} * block.z},
          .local = {block.x, block.y, block.z}};
}

/// One for each of the kernel's added textures, which is null if that object has none.
using TextureImages = std::vector<std::shared_ptr<TextureImage>>;

TextureImages images_in(const RegisteredKernel &registered, const std::vector<std::byte> &values) {
  TextureImages images;
  for (const AddedTexture &texture : registered.textures) {
    void *object = nullptr;
    std::memcpy(static_cast<void *>(&object), &values[texture.object_start], sizeof object);
    std::optional<Place> place = Context::usable().allocations.find(object);
    images.push_back(place ? place->allocation.image : nullptr);
  }
  return images;
}

/// The result refers to `values`. Without `images` it is for preparing a launch that has them all.
std::vector<Argument> arguments_for(const RegisteredKernel &registered,
                                    const std::vector<std::byte> &values, std::size_t shared_bytes,
                                    const TextureImages *images) {
  const std::vector<Parameter> &parameters = registered.kernel.parameters();
  std::vector<Argument> arguments;
  arguments.reserve(parameters.size());
  for (std::size_t i = 0; i + 1 < registered.starts.size(); ++i)
    arguments.emplace_back(Argument::Bytes{parameters[i].type, &values[registered.starts[i]]});
  if (arguments.size() < parameters.size() &&
      parameters[arguments.size()].kind == ParameterKind::shared_view)
    arguments.emplace_back(shared_bytes);
  for (std::size_t i = 0; i < registered.textures.size(); ++i) {
    TextureImage *own = images != nullptr ? (*images)[i].get() : nullptr;
    const Image *image = own != nullptr ? own->current(parameters[arguments.size()]) : nullptr;
    arguments.emplace_back(image != nullptr ? *image : registered.textures[i].stand_in);
    arguments.emplace_back(image != nullptr ? own->sampler : Sampler{Sampler::nearest});
    arguments.emplace_back(image != nullptr || images == nullptr);
  }
  return arguments;
}

} // namespace

Work launching(const void *handle, const Configuration &configuration, void **arguments) {
  Context &context = Context::usable();
  const RegisteredKernel &registered = find_kernel(handle);
  check(configuration);
  const std::vector<std::size_t> &starts = registered.starts;
  require(arguments != nullptr || starts.size() == 1);
  std::vector<std::byte> values(starts.back());
  for (std::size_t i = 0; i + 1 < starts.size(); ++i)
    std::memcpy(&values[starts[i]], arguments[i], starts[i + 1] - starts[i]);
  for (std::size_t at : registered.pointers) {
    std::uint64_t pointer = 0;
    std::memcpy(&pointer, &values[at], sizeof pointer);
    pointer = context.allocations.device_address(pointer);
    std::memcpy(&values[at], &pointer, sizeof pointer);
  }
  TextureImages images = images_in(registered, values);
  return [&context, &registered, configuration, values = std::move(values),
          images = std::move(images)] {
    context.note(registered.kernel.launch_list(
        context.queue, range_of(configuration),
        arguments_for(registered, values, configuration.shared_bytes, &images)));
  };
}

void prepare_launch(const void *handle, const Configuration &configuration) {
  const RegisteredKernel &registered = find_kernel(handle);
  std::vector<std::byte> zeros(registered.starts.back());
  registered.kernel.prepare(Context::get().queue, range_of(configuration),
                            arguments_for(registered, zeros, configuration.shared_bytes, nullptr));
}

} // namespace vkk::cuda

using namespace vkk::cuda;

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes, cudaStream_t stream) {
  return guarded(
      [&] { submit(stream, launching(kernel, {grid, block, shared_bytes}, arguments)); });
}

cudaError_t hipLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                            size_t shared_bytes, cudaStream_t stream) {
  return cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

cudaError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                       cudaStream_t stream) {
  return guarded([&] {
    require(pending.count < pending.stack.size(), cudaErrorLaunchOutOfResources);
    pending.stack[pending.count++] = {grid, block, shared_bytes, stream};
  });
}

extern "C" cudaError_t __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared_bytes,
                                                 cudaStream_t *stream) {
  // An empty grid makes the launch that follows fail.
  Configuration taken = pending.count == 0 ? Configuration{0, 0} : pending.stack[--pending.count];
  *grid = taken.grid;
  *block = taken.block;
  *shared_bytes = taken.shared_bytes;
  *stream = taken.stream;
  return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel) {
  return guarded([&] {
    const cudaDeviceProp &device = properties();
    cudaFuncAttributes &found = result_in(attributes) = {};
    found.sharedSizeBytes = find_kernel(kernel).static_shared_bytes;
    found.maxThreadsPerBlock = device.maxThreadsPerBlock;
    found.numRegs = device.regsPerMultiprocessor / device.maxThreadsPerMultiProcessor;
    found.ptxVersion = found.binaryVersion = 10 * device.major + device.minor;
    found.maxDynamicSharedSizeBytes = static_cast<int>(
        device.sharedMemPerBlock - std::min(device.sharedMemPerBlock, found.sharedSizeBytes));
    found.preferredShmemCarveout = cudaSharedmemCarveoutDefault;
  });
}

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value) {
  return guarded([&] {
    std::size_t bytes = find_kernel(kernel).static_shared_bytes + static_cast<std::size_t>(value);
    if (std::size_t limit = properties().sharedMemPerBlockOptin;
        attribute == cudaFuncAttributeMaxDynamicSharedMemorySize && bytes > limit)
      throw Failure{cudaErrorInvalidValue, "a kernel asks for " + std::to_string(bytes) +
                                               " bytes of shared memory, and " + properties().name +
                                               " allows " + std::to_string(limit)};
  });
}

// Vulkan leaves these choices to the driver.

cudaError_t cudaFuncSetCacheConfig(const void *kernel, cudaFuncCache /*preference*/) {
  return guarded([&] { find_kernel(kernel); });
}

cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, cudaSharedMemConfig /*banks*/) {
  return guarded([&] { find_kernel(kernel); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int block_size, size_t shared_bytes) {
  return guarded([&] {
    const cudaDeviceProp &device = properties();
    std::size_t shared = find_kernel(kernel).static_shared_bytes + shared_bytes;
    require(block_size > 0);
    result_in(blocks) = 0;
    if (block_size > device.maxThreadsPerBlock)
      return;
    int warps = (block_size + device.warpSize - 1) / device.warpSize;
    *blocks = std::min(
        {device.maxBlocksPerMultiProcessor,
         device.maxThreadsPerMultiProcessor / (warps * device.warpSize),
         static_cast<int>(device.sharedMemPerMultiprocessor / std::max<std::size_t>(shared, 1))});
  });
}
