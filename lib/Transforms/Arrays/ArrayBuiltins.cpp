#include "ArrayBuiltins.h"

#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/KeepArrayLoops.h"

using namespace llvm;

namespace vkkc::arrays {
namespace {

constexpr StringLiteral Prefix = "vkk.array.";

// In the order of ArrayBuiltin.
constexpr StringLiteral Names[] = {
    "",     "is_scheduled", "may_share", "broadcast", "broadcast_to", "value",
    "load", "position",     "map",       "reduce",    "assign",       "evaluate"};

ArrayBuiltin builtinNamed(StringRef Name) {
  if (!Name.consume_front(Prefix) || !is_contained(Names, Name))
    return ArrayBuiltin::None;
  return ArrayBuiltin(find(Names, Name) - std::begin(Names));
}

void describe(Function &F, ArrayBuiltin Which) {
  F.setAttributes({});
  F.setDoesNotThrow();
  F.addFnAttr(Attribute::NoMerge);
  // Keeps a statement from being copied into the arms of a branch.
  if (Which > ArrayBuiltin::Broadcast)
    F.setConvergent();
  // A check of shapes need not return, so it stays even if nothing uses its result.
  if (Which != ArrayBuiltin::Broadcast && Which != ArrayBuiltin::BroadcastTo)
    F.setWillReturn();
  if (Which <= ArrayBuiltin::Broadcast)
    F.setDoesNotAccessMemory();
  else if (Which < ArrayBuiltin::Assign)
    F.setOnlyAccessesInaccessibleMemory();
  else
    F.setMemoryEffects(MemoryEffects::readOnly() | MemoryEffects::inaccessibleOrArgMemOnly());
  // Clang marks every operand defined, which a value's padding is not.
  for (User *U : F.users())
    if (auto *Call = dyn_cast<CallInst>(U))
      Call->setAttributes({});
}

} // namespace

ArrayBuiltin arrayBuiltinOf(const Value *V) {
  const auto *Call = dyn_cast<CallInst>(V);
  const auto *Callee = Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
  return Callee ? builtinNamed(Callee->getName()) : ArrayBuiltin::None;
}

std::vector<CallInst *> arrayCallsOf(Function &F, ArrayBuiltin Which) {
  std::vector<CallInst *> Calls;
  for (Instruction *I : snapshotInOrder(F))
    if (arrayBuiltinOf(I) == Which)
      Calls.push_back(cast<CallInst>(I));
  return Calls;
}

CallInst *emitArrayBuiltin(IRBuilderBase &B, ArrayBuiltin Which, ArrayRef<Value *> Arguments) {
  Type *Result = Which >= ArrayBuiltin::Assign ? B.getVoidTy() : B.getInt32Ty();
  FunctionCallee Callee = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      (Prefix + Names[unsigned(Which)]).str(), FunctionType::get(Result, true));
  return B.CreateCall(Callee, Arguments);
}

StringRef shapeProblem(const CallInst &Check) {
  return arrayBuiltinOf(&Check) == ArrayBuiltin::Broadcast
             ? "the shapes in an expression do not broadcast"
             : "the shapes in an assignment do not broadcast";
}

} // namespace vkkc::arrays

void vkkc::describeArrayBuiltins(Module &M) {
  for (Function &F : M)
    if (auto Which = arrays::builtinNamed(F.getName()); Which != arrays::ArrayBuiltin::None)
      arrays::describe(F, Which);
}
