// Vulkan lets a device round the product in `Fma`, and no property tells whether it does.
#include "Vulkan/VulkanDriver.h"

#include <cmath>
#include <cstring>
#include <limits>
#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.hpp>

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
  std::vector<std::uint32_t> words{MagicNumber, 0x00010300, 0, bound, 0};
  auto emit = [&](Op op, std::initializer_list<std::uint32_t> operands,
                  std::string_view text = {}) {
    std::size_t start = words.size();
    words.push_back(op);
    words.insert(words.end(), operands);
    if (std::size_t end = words.size(); !text.empty()) {
      words.resize(end + text.size() / 4 + 1);
      std::memcpy(&words[end], text.data(), text.size());
    }
    words[start] |= static_cast<std::uint32_t>(words.size() - start) << WordCountShift;
  };
  emit(OpCapability, {CapabilityShader});
  if (bits == 64)
    emit(OpCapability, {CapabilityFloat64});
  emit(OpExtInstImport, {glsl}, "GLSL.std.450");
  emit(OpMemoryModel, {AddressingModelLogical, MemoryModelGLSL450});
  emit(OpEntryPoint, {ExecutionModelGLCompute, entry}, "main");
  emit(OpExecutionMode, {entry, ExecutionModeLocalSize, 1, 1, 1});
  emit(OpDecorate, {reals, DecorationArrayStride, bits / 8});
  emit(OpDecorate, {block, DecorationBlock});
  emit(OpMemberDecorate, {block, 0, DecorationOffset, 0});
  emit(OpDecorate, {values, DecorationDescriptorSet, 0});
  emit(OpDecorate, {values, DecorationBinding, 0});
  emit(OpDecorate, {result, DecorationNoContraction});
  emit(OpTypeVoid, {void_type});
  emit(OpTypeFunction, {function_type, void_type});
  emit(OpTypeFloat, {real, bits});
  emit(OpTypeInt, {word, 32, 0});
  emit(OpTypeRuntimeArray, {reals, real});
  emit(OpTypeStruct, {block, reals});
  emit(OpTypePointer, {block_pointer, StorageClassStorageBuffer, block});
  emit(OpTypePointer, {real_pointer, StorageClassStorageBuffer, real});
  emit(OpVariable, {block_pointer, values, StorageClassStorageBuffer});
  for (std::uint32_t i = 0; i < 3; ++i)
    emit(OpConstant, {word, index + i, i});
  emit(OpFunction, {void_type, entry, FunctionControlMaskNone, function_type});
  emit(OpLabel, {label});
  for (std::uint32_t i = 0; i < 3; ++i) {
    emit(OpAccessChain, {real_pointer, place + i, values, index, index + i});
    emit(OpLoad, {real, operand + i, place + i});
  }
  emit(OpExtInst, {real, result, glsl, GLSLstd450Fma, operand, operand + 1, operand + 2});
  emit(OpStore, {place, result});
  emit(OpReturn, {});
  emit(OpFunctionEnd, {});
  return words;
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
  return bits == 32 ? probe<float>(driver) : probe<double>(driver);
}

} // namespace vkk::runtime::vulkan
