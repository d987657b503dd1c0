// What one step leaves in the scratch buffer for others: the values that scalar code has made, and
// its local arrays. Each gets a slot only once a second step turns out to need it.
#pragma once

#include "Arrays/Plan/Plan.h"

namespace vkkc::arrays {

class SharedValues {
public:
  explicit SharedValues(Scratch &Memory) : Memory(Memory) {}

  /// Copy is what the kernel's Original became in the step that runs it.
  void define(llvm::Value *Original, llvm::Instruction *Copy) { Definitions[Original] = Copy; }
  bool isDefined(llvm::Value *Original) const { return Definitions.contains(Original); }

  void store(llvm::IRBuilderBase &B, llvm::Value *Original, llvm::Value *Copy);
  llvm::Value *load(llvm::IRBuilderBase &B, llvm::Value *Original);

  /// A step that Repeats may find in the variable what it left there itself.
  void noteVariable(llvm::AllocaInst *Original, llvm::AllocaInst *Copy, bool Repeats);

  /// Once all steps are emitted. Fails if a pointer would have to pass between them.
  llvm::Error finish();

private:
  struct Variable {
    std::vector<llvm::AllocaInst *> Copies;
    bool Repeats = false;
  };

  llvm::Value *slotOf(llvm::IRBuilderBase &B, llvm::Value *Original);

  Scratch &Memory;
  llvm::DenseMap<llvm::Value *, llvm::Instruction *> Definitions;
  llvm::MapVector<llvm::Value *, std::uint32_t> Slots;
  llvm::MapVector<llvm::AllocaInst *, Variable> Variables;
};

llvm::Value *slotAddress(llvm::IRBuilderBase &B, std::uint32_t Offset);

} // namespace vkkc::arrays
