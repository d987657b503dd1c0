// Vulkan lets a device round the product in `Fma`, and no property tells whether it does.
#include "Module/ModuleBuilder.h"
#include "Platform/Process.h"
#include "Vulkan/VulkanDriver.h"

#include <cmath>
#include <cstring>
#include <limits>
#include <spirv/unified1/GLSL.std.450.h>

namespace vkk::runtime::vulkan {
namespace {

/// `values[0] = fma(values[0], values[1], values[2])`, marked NoContraction as kernels mark it.
std::vector<std::uint32_t> probe_module(std::uint32_t bits) {
  using namespace spv;
  enum Id : std::uint32_t {
    glsl = ModuleBuilder::first_own_id,
    real,
    real_pointer,
    values,
    result,
    first_free_id
  };
  ModuleBuilder module(Backend::vulkan, first_free_id);
  if (bits == 64)
    module.emit(OpCapability, {CapabilityFloat64});
  module.emit(OpExtInstImport, {glsl}, "GLSL.std.450");
  module.declare_entry("main", 1);
  module.decorate_buffers({values}, bits / 8);
  module.emit(OpDecorate, {result, DecorationNoContraction});
  module.declare_common_types();
  module.emit(OpTypeFloat, {real, bits});
  module.emit(OpTypePointer, {real_pointer, StorageClassStorageBuffer, real});
  module.declare_buffers(real);
  module.begin_function();
  auto place = [&](std::size_t index) {
    return module.value(OpAccessChain, real_pointer,
                        {values, module.constant(ModuleBuilder::word, 0),
                         module.constant(ModuleBuilder::word, index)});
  };
  ModuleBuilder::Words operands;
  for (std::size_t index = 0; index < 3; ++index)
    operands.push_back(module.value(OpLoad, real, {place(index)}));
  module.emit(OpExtInst, {real, result, glsl, GLSLstd450Fma}, {}, operands);
  module.emit(OpStore, {place(0), result});
  return module.finish();
}

template <class Real> bool probe(Driver &driver) {
  // (1 + e)(1 - e) - 1 is -e^2, and 0 if the product is rounded first.
  constexpr Real epsilon = std::numeric_limits<Real>::epsilon();
  std::array<Real, 3> values{1 + epsilon, 1 - epsilon, -1};
  std::unique_ptr<Buffer> buffer = driver.allocate(Heap::pinned, sizeof values);
  std::memcpy(buffer->mapped, values.data(), sizeof values);

  std::vector<std::uint32_t> module = probe_module(8 * sizeof(Real));
  vkkc::Variant variant;
  variant.EntryPoint = "main";
  std::array bindings{vkkc::Binding{}};
  std::unique_ptr<Pipeline> pipeline =
      driver.make_pipeline({variant, std::as_bytes(std::span(module)), bindings, {}, {}});
  std::array ranges{BufferRange{buffer.get(), 0, sizeof values, true}};

  std::unique_ptr<Stream> stream = driver.make_stream(0);
  std::unique_ptr<CommandList> commands = stream->make_commands();
  commands->begin(false);
  commands->dispatch({*pipeline, ranges, {}, {}, 1, {1, 1, 1}, {1, 1, 1}});
  commands->end();
  stream->submit(*commands, 1, {});
  stream->wait(1);
  commands->finish();
  std::memcpy(values.data(), buffer->mapped, sizeof values);
  return values[0] == -epsilon * epsilon;
}

} // namespace

bool probe_fused_fma(Driver &driver, unsigned bits) {
  check_can_compile();
  return bits == 32 ? probe<float>(driver) : probe<double>(driver);
}

} // namespace vkk::runtime::vulkan
