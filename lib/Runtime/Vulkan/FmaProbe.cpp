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
  // NOLINTNEXTLINE(performance-enum-size): ids are words.
  enum Id : std::uint32_t {
    glsl = 1,
    entry,
    label,
    void_type,
    function_type,
    real,
    word,
    reals,
    block,
    block_pointer,
    real_pointer,
    values,
    index,
    place = index + 3,
    operand = place + 3,
    result = operand + 3,
    bound
  };
  ModuleBuilder module(0x00010300, bound);
  module.emit(OpCapability, {CapabilityShader});
  if (bits == 64)
    module.emit(OpCapability, {CapabilityFloat64});
  module.emit(OpExtInstImport, {glsl}, "GLSL.std.450");
  module.emit(OpMemoryModel, {AddressingModelLogical, MemoryModelGLSL450});
  module.emit(OpEntryPoint, {ExecutionModelGLCompute, entry}, "main");
  module.emit(OpExecutionMode, {entry, ExecutionModeLocalSize, 1, 1, 1});
  module.emit(OpDecorate, {reals, DecorationArrayStride, bits / 8});
  module.emit(OpDecorate, {block, DecorationBlock});
  module.emit(OpMemberDecorate, {block, 0, DecorationOffset, 0});
  module.emit(OpDecorate, {values, DecorationDescriptorSet, 0});
  module.emit(OpDecorate, {values, DecorationBinding, 0});
  module.emit(OpDecorate, {result, DecorationNoContraction});
  module.emit(OpTypeVoid, {void_type});
  module.emit(OpTypeFunction, {function_type, void_type});
  module.emit(OpTypeFloat, {real, bits});
  module.emit(OpTypeInt, {word, 32, 0});
  module.emit(OpTypeRuntimeArray, {reals, real});
  module.emit(OpTypeStruct, {block, reals});
  module.emit(OpTypePointer, {block_pointer, StorageClassStorageBuffer, block});
  module.emit(OpTypePointer, {real_pointer, StorageClassStorageBuffer, real});
  module.emit(OpVariable, {block_pointer, values, StorageClassStorageBuffer});
  for (std::uint32_t i = 0; i < 3; ++i)
    module.emit(OpConstant, {word, index + i, i});
  module.emit(OpFunction, {void_type, entry, FunctionControlMaskNone, function_type});
  module.emit(OpLabel, {label});
  for (std::uint32_t i = 0; i < 3; ++i) {
    module.emit(OpAccessChain, {real_pointer, place + i, values, index, index + i});
    module.emit(OpLoad, {real, operand + i, place + i});
  }
  module.emit(OpExtInst, {real, result, glsl, GLSLstd450Fma, operand, operand + 1, operand + 2});
  module.emit(OpStore, {place, result});
  module.emit(OpReturn, {});
  module.emit(OpFunctionEnd, {});
  return module.words();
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
