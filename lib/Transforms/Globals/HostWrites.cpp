#include "Globals/HostWrites.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Follows a pointer, and the pointers that are read through it.
class WriteFinder {
public:
  explicit WriteFinder(Optimizer &Passes) : Passes(Passes) {}

  /// Its variables would hide the pointer.
  void prepare(Function &F) {
    if (Prepared.insert(&F).second)
      Passes.run(Optimizer::List::CleanUp, F);
  }

  bool mayWrite(Use &Of) {
    auto *I = cast<Instruction>(Of.getUser());
    if (auto *Call = dyn_cast<CallInst>(I))
      return Call->isArgOperand(&Of) && mayWrite(*Call, Call->getArgOperandNo(&Of));
    // A pointer that is itself stored is lost from sight, so that counts too.
    if (I->mayWriteToMemory())
      return !isa<LoadInst>(I);
    if (isa<ReturnInst>(I))
      Returning.insert(I->getFunction());
    return I->getType()->isPointerTy() && mayWriteThrough(*I);
  }

private:
  bool mayWriteThrough(Value &Pointer) {
    return Followed.insert(&Pointer).second &&
           any_of(Pointer.uses(), [&](Use &Each) { return mayWrite(Each); });
  }

  bool mayWrite(CallInst &Call, unsigned Position) {
    Function *Callee = Call.getCalledFunction();
    if (isa<IntrinsicInst>(Call))
      return isa<MemIntrinsic>(Call) && Position == 0;
    if (!Callee || Callee->isDeclaration() || Position >= Callee->arg_size())
      return !Callee || (!Call.onlyReadsMemory(Position) && !Call.onlyReadsMemory() &&
                         !Callee->getName().ends_with("printf") && Callee->getName() != "puts" &&
                         Callee->getName() != "__cxa_atexit");
    prepare(*Callee);
    return mayWriteThrough(*Callee->getArg(Position)) ||
           (Returning.contains(Callee) && mayWriteThrough(Call));
  }

  Optimizer &Passes;
  DenseSet<const Value *> Prepared, Followed, Returning;
};

/// Those in instructions, also through constant expressions.
void gatherUses(Constant &Address, SmallVectorImpl<Use *> &Into) {
  for (Use &Each : Address.uses()) {
    if (isa<Instruction>(Each.getUser()))
      Into.push_back(&Each);
    else if (auto *Derived = dyn_cast<ConstantExpr>(Each.getUser()))
      gatherUses(*Derived, Into);
  }
}

} // namespace

Instruction *findWrite(GlobalVariable &Variable, Optimizer &Passes,
                       function_ref<bool(Function &)> Counts) {
  auto FunctionOf = [](Use *Each) { return cast<Instruction>(Each->getUser())->getFunction(); };
  SmallVector<Use *> Uses;
  gatherUses(Variable, Uses);
  SetVector<Function *> Users;
  for (Use *Each : Uses)
    if (Counts(*FunctionOf(Each)))
      Users.insert(FunctionOf(Each));
  WriteFinder Finder(Passes);
  for (Function *F : Users)
    Finder.prepare(*F);
  Uses.clear();
  gatherUses(Variable, Uses);
  erase_if(Uses, [&](Use *Each) { return !Users.contains(FunctionOf(Each)); });
  auto *Found = find_if(Uses, [&](Use *Each) { return Finder.mayWrite(*Each); });
  return Found == Uses.end() ? nullptr : cast<Instruction>((*Found)->getUser());
}

} // namespace vkkc
