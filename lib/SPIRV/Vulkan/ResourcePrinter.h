#pragma once

#include "Vulkan/ModuleBuilder.h"
#include "vkkc/IR/Builtins.h"

namespace vkkc {

/// Declares a kernel's images, samplers and uniform buffers as they are first used, and prints the
/// operations on them.
class ResourcePrinter {
public:
  ResourcePrinter(ModuleBuilder &Module, llvm::Function &Entry, const Kernel &Description);

  /// Operands are the ids of the call's arguments. A store has no Result.
  void printImageOperation(const llvm::CallInst &Call, llvm::ArrayRef<Word> Operands, Id Result);
  void printUniformWord(const llvm::CallInst &Call, llvm::ArrayRef<Word> Operands, Id Result);

  /// Whether barriers, fences and ordered atomics have stores to images to order.
  bool needsOrdering() const { return NeedsOrdering; }

private:
  const Argument &argument(const llvm::CallInst &Call, unsigned Operand) const;
  Id variable(const Argument &Parameter, spv::StorageClass Class, Id Type);
  Id channelType(const Argument &Image);
  Id imageType(const Argument &Image);
  Id loadImage(const Argument &Image);
  Id loadSampledImage(const llvm::CallInst &Call);
  Id vectorOf(Id Lane, llvm::ArrayRef<Word> Lanes);
  Words accessOperands(const Argument &Image);

  ModuleBuilder &Module;
  const Kernel &Description;
  std::map<const Argument *, Id> Declared;
  std::set<const Argument *> Loaded, Stored;
  bool NeedsOrdering = false;
};

} // namespace vkkc
