// The operations on images, which name an image or a sampler by its position among the arguments.
#pragma once

#include "vkkc/IR/Builtins.h"

namespace vkkc {

/// Only sampling and gathering have a sampler. The coordinates come next.
enum ImageOperand : std::uint8_t { ImageForm, ImagePosition, SamplerPosition };

/// The operands of Builtin::ImageOfObject.
enum ObjectOperand : std::uint8_t {
  ObjectForm,
  ObjectChannel, ///< A vkkcc_channel.
  ObjectUse,     ///< A vkkcc_object_use.
  ObjectMayBeMemory,
  ObjectHandle,
};

inline bool isImageOperation(Builtin Which) {
  using enum Builtin;
  return llvm::is_contained({ImageLoad, ImageStore, ImageFetch, ImageSample, ImageGather}, Which);
}

inline bool usesSampler(const llvm::CallInst &Call) {
  return builtinOf(&Call) == Builtin::ImageSample || builtinOf(&Call) == Builtin::ImageGather;
}

inline llvm::SmallVector<llvm::CallInst *> imageOperationsOf(llvm::Function &F) {
  llvm::SmallVector<llvm::CallInst *> Calls;
  for (llvm::BasicBlock &Block : F)
    for (llvm::Instruction &I : Block)
      if (isImageOperation(builtinOf(&I)))
        Calls.push_back(llvm::cast<llvm::CallInst>(&I));
  return Calls;
}

/// Of an OpenCL C image, until an operation shows what its texels are.
inline DataType unknownTexelType() { return {DataType::Kind::Struct, 0, 1, 0, "", {}}; }

} // namespace vkkc
