// The entry function of one step. It starts empty, and gets each of the kernel's values when it is
// first asked for: by repeating the arithmetic that gives it, from the host, or from a slot.
//
// All of that goes in the *spine*, a straight line that runs whatever the kernel's branches would
// do. So nothing in it may have an effect or be undefined, and a phi becomes a select.
#pragma once

#include "Arrays/Sequence/SharedValues.h"

namespace vkkc::arrays {

class StepFunction {
public:
  /// Repeats says whether the step is in a loop.
  StepFunction(const Planning &With, SharedValues &Shared, const StepPlan &Step, bool Repeats);

  llvm::Function &function() const { return *Made; }
  /// The instruction that the spine grows before.
  llvm::Instruction *endOfSpine() const { return End; }
  /// Returns a place after the spine that is reached only if the step's statement is.
  llvm::Instruction *beginBody();

  llvm::Value *valueOf(llvm::Value *Original);
  /// The same for an index or a pointer, but from the host if it knows, so that no invocation works
  /// out a slice's bounds. Unit divides the pointer's offset.
  llvm::Value *index(llvm::Value *Original);
  llvm::Value *address(llvm::Value *Pointer, unsigned Unit);
  void define(llvm::Value *Original, llvm::Instruction *Copy);

  /// Whether the block runs in this round of its level, and that level at all.
  llvm::Value *runs(llvm::BasicBlock *Block);
  llvm::Value *takesEdge(llvm::BasicBlock *From, llvm::BasicBlock *To, llvm::BasicBlock *Dominator);
  /// The incoming value that the branches since Dominator lead to.
  llvm::Value *chooseIncoming(llvm::PHINode &Phi, llvm::BasicBlock *Dominator);

  /// The kernel's addresses of the regions that it uses.
  Values regions() const;
  /// Once the scratch buffer is laid out.
  void finish();

private:
  llvm::Value *make(llvm::Value *Original);
  llvm::Value *makePhi(llvm::PHINode &Phi);
  llvm::Value *repeat(llvm::Instruction &I);
  llvm::Value *fromHost(const Expression &Number, llvm::Type *Ty);
  llvm::Value *within(llvm::BasicBlock *Block, llvm::BasicBlock *Dominator);
  llvm::Value *link(llvm::BasicBlock *Leader);
  /// The part of whether Block runs that the host's conditions leave open.
  llvm::Value *deviceReaches(llvm::BasicBlock *Block);
  void restoreCapturedVariables();

  const Planning &With;
  Flow &Host;
  SharedValues &Shared;
  const StepPlan &Step;
  bool Repeats;
  llvm::Function *Made;
  llvm::Instruction *End;
  llvm::DenseMap<llvm::Value *, llvm::Value *> Copies, Links;
  std::map<std::pair<llvm::Value *, unsigned>, llvm::Value *> FromHost;
  llvm::MapVector<llvm::Value *, llvm::Instruction *> Regions;
};

/// Fills in a step of the kind Scalar.
void emitScalarStep(StepFunction &Into, const Planning &With, SharedValues &Shared,
                    const StepPlan &Step);

} // namespace vkkc::arrays
