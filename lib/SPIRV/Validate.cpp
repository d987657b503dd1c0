#include "vkkc/SPIRV/Printer.h"

#include <spirv-tools/libspirv.hpp>

using namespace llvm;

namespace vkkc {
namespace {

spv_target_env environmentOf(Target For) {
  switch (For) {
  case Target::Vulkan11: return SPV_ENV_VULKAN_1_1;
  case Target::Vulkan12: return SPV_ENV_VULKAN_1_2;
  case Target::Vulkan13: return SPV_ENV_VULKAN_1_3;
  // SPIRV-Tools' OpenCL environments refuse what extensions add, such as 64-bit atomics.
  case Target::OpenCL: return SPV_ENV_UNIVERSAL_1_3;
  }
  llvm_unreachable("every target is handled");
}

} // namespace

Error validate(ArrayRef<uint32_t> Words, Target For) {
  spvtools::SpirvTools Tools(environmentOf(For));
  std::string Problems;
  Tools.SetMessageConsumer([&](spv_message_level_t, const char *, const spv_position_t &,
                               const char *Message) { Problems += Message; });
  spvtools::ValidatorOptions Options;
  Options.SetFriendlyNames(false);
  if (Tools.Validate(Words.data(), Words.size(), Options))
    return Error::success();
  return internalError("the " + Twine(targetName(For)) + " module is invalid: " + Problems);
}

std::string disassemble(ArrayRef<uint32_t> Words) {
  std::string Text;
  spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_6)
      .Disassemble(Words.data(), Words.size(), &Text,
                   SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES);
  return Text;
}

} // namespace vkkc
