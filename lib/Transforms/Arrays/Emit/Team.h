// The invocations of one workgroup that share a reduction.
#pragma once

#include "Arrays/Graph.h"
#include "vkkc/IR/HostArithmetic.h"

#include <llvm/IR/IRBuilder.h>

namespace vkkc::arrays {

class Team {
public:
  /// Divides the workgroup into teams of Lanes, a power of two. If IsAcross, neighbouring
  /// invocations are in different teams. Slots is shared memory with a state for each invocation.
  Team(llvm::IRBuilderBase &B, const Expression &Lanes, const Expression &IsAcross,
       llvm::Value *Slots);

  llvm::Value *lanes() const { return Lanes; }
  llvm::Value *lane() const { return Lane; }
  /// Among all the teams of the step, as an index.
  llvm::Value *number() const { return Number; }

  /// Gives every lane the combination of the team's variables. The whole workgroup must call it.
  llvm::Value *combine(const Node *Reduction, llvm::Value *Partial);

  static unsigned slotBytes(const Node *Reduction) { return llvm::alignTo(Reduction->Bytes, 4); }

private:
  void combineInSubgroup(const Node *Reduction, llvm::Value *Total, llvm::Value *End);
  llvm::Value *combineSlots(const Node &Slot, llvm::Value *First, llvm::Value *Apart,
                            llvm::Value *End);
  llvm::Value *slotOf(const Node &Slot, llvm::Value *Invocation);
  void barrier();

  llvm::IRBuilderBase &B;
  llvm::Value *Slots;
  bool SlotsAreInUse = false;
  llvm::Value *Lanes;
  llvm::Value *Lane;
  llvm::Value *Number;
  llvm::Value *Self;  ///< In the workgroup.
  llvm::Value *Pitch; ///< Invocations from one lane to the next.
};

} // namespace vkkc::arrays
