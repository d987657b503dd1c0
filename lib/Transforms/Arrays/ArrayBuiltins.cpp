#include "Arrays/ArrayBuiltins.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Arrays.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

constexpr StringLiteral Prefix = "vkk.array.";

// In the order of ArrayBuiltin.
constexpr StringLiteral Names[] = {
    "",           "watch", "enter_callable", "leave",        "is_scheduled", "may_share",
    "wide_value", "index", "broadcast",      "broadcast_to", "value",        "load",
    "position",   "map",   "reduce",         "assign",       "evaluate"};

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
  // No load moves past the edge of a watched region.
  if (Which <= ArrayBuiltin::Leave)
    F.setMemoryEffects(MemoryEffects::unknown());
  else if (Which <= ArrayBuiltin::Broadcast && Which != ArrayBuiltin::Index)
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

Value *joinWords(IRBuilderBase &B, Value *Low, Value *High) {
  Module &M = *B.GetInsertBlock()->getModule();
  FunctionCallee Callee =
      M.getOrInsertFunction((Prefix + Names[unsigned(ArrayBuiltin::WideValue)]).str(),
                            B.getInt64Ty(), B.getInt32Ty(), B.getInt32Ty());
  describe(*cast<Function>(Callee.getCallee()), ArrayBuiltin::WideValue);
  return B.CreateCall(Callee, {Low, High});
}

/// Any two launch values can end up side by side, as a view's extents do when it is copied.
bool areHalvesOfOneValue(Value *Low, Value *High) {
  if (builtinOf(Low) != Builtin::LaunchValue || builtinOf(High) != Builtin::LaunchValue)
    return false;
  return hostValueOf(*cast<CallInst>(High)) ==
         Expression::apply(Expression::Op::ShiftRight,
                           {hostValueOf(*cast<CallInst>(Low)), Expression::constant(32)});
}

Type *indexType(IRBuilderBase &B) {
  return B.getIntNTy(hasPhysicalAddresses(*B.GetInsertBlock()->getModule()) ? 64 : 32);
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

Value *asIndex(IRBuilderBase &B, Value *Word) { return B.CreateZExt(Word, indexType(B)); }

Value *emitIndex(IRBuilderBase &B, const HostInteger &Number) {
  if (Number.constant())
    return ConstantInt::getSigned(indexType(B), Number.Tree.Number);
  Value *Low = emitHostValue(B, Number.Tree);
  if (Low->getType() == indexType(B))
    return Low;
  return joinWords(B, Low, emitHostValue(B, apply(Expression::Op::ShiftRight, Number, 32).Tree));
}

Value *emitId(IRBuilderBase &B, codes::id_kind Kind, unsigned Axis) {
  return emitBuiltin(B, Builtin::Id, B.getInt32Ty(),
                     {B.getInt32(unsigned(Kind)), B.getInt32(Axis)});
}

void keepWideValuesWhole(Function &F) {
  using namespace PatternMatch;
  for (BinaryOperator *Whole : snapshot<BinaryOperator>(F)) {
    Value *Low = nullptr;
    Value *High = nullptr;
    if (match(Whole, m_Or(m_Shl(m_ZExt(m_Value(High)), m_SpecificInt(32)), m_ZExt(m_Value(Low)))) &&
        areHalvesOfOneValue(Low, High)) {
      IRBuilder<> B(Whole);
      replaceAndErase(Whole, joinWords(B, Low, High));
    }
  }
}

void expandWideValues(Function &F) {
  for (CallInst *Call : arrayCallsOf(F, ArrayBuiltin::WideValue)) {
    IRBuilder<> B(Call);
    replaceAndErase(Call, emitWideHostValue(B, hostValueOf(*cast<CallInst>(Call->getOperand(0)))));
  }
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
