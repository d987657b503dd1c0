#include "Arrays/ArrayBuiltins.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Arrays.h"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

constexpr StringLiteral Prefix = "vkk.array.";

enum class Purpose : std::uint8_t {
  Region,    ///< The edge of a watched region, which no load moves past.
  Question,  ///< Has no effect.
  Subscript, ///< Stays where it is.
  Part,      ///< Describes part of a statement, and is not copied into the arms of a branch.
  Statement,
};

struct Description {
  ArrayBuiltin Which;
  StringLiteral Name;
  Purpose For;
  std::optional<Node::Kind> Describes = std::nullopt;
};

constexpr Description Descriptions[] = {
    {ArrayBuiltin::Watch, "watch", Purpose::Region},
    {ArrayBuiltin::EnterCallable, "enter_callable", Purpose::Region},
    {ArrayBuiltin::Leave, "leave", Purpose::Region},
    {ArrayBuiltin::IsScheduled, "is_scheduled", Purpose::Question},
    {ArrayBuiltin::MayShare, "may_share", Purpose::Question},
    {ArrayBuiltin::Index, "index", Purpose::Subscript},
    {ArrayBuiltin::Require, "require", Purpose::Subscript},
    {ArrayBuiltin::Stretchable, "stretchable", Purpose::Question},
    {ArrayBuiltin::SliceStart, "slice_start", Purpose::Question},
    {ArrayBuiltin::Broadcast, "broadcast", Purpose::Question},
    {ArrayBuiltin::BroadcastTo, "broadcast_to", Purpose::Part},
    {ArrayBuiltin::Value, "value", Purpose::Part, Node::Kind::Value},
    {ArrayBuiltin::Load, "load", Purpose::Part, Node::Kind::Load},
    {ArrayBuiltin::Position, "position", Purpose::Part, Node::Kind::Position},
    {ArrayBuiltin::Map, "map", Purpose::Part, Node::Kind::Map},
    {ArrayBuiltin::Reduce, "reduce", Purpose::Part, Node::Kind::Reduce},
    {ArrayBuiltin::Gather, "gather", Purpose::Part, Node::Kind::Gather},
    {ArrayBuiltin::Choice, "choice", Purpose::Part, Node::Kind::Choice},
    {ArrayBuiltin::Temporary, "temporary", Purpose::Part},
    {ArrayBuiltin::Dispatch, "dispatch", Purpose::Statement},
    {ArrayBuiltin::Result, "result", Purpose::Subscript},
    {ArrayBuiltin::Region, "region", Purpose::Question},
    {ArrayBuiltin::Reserve, "reserve", Purpose::Part},
    {ArrayBuiltin::Capture, "capture", Purpose::Part},
    {ArrayBuiltin::Assign, "assign", Purpose::Statement},
    {ArrayBuiltin::Evaluate, "evaluate", Purpose::Statement},
};

const Description &descriptionOf(ArrayBuiltin Which) {
  return *find_if(Descriptions, [&](const Description &Entry) { return Entry.Which == Which; });
}

ArrayBuiltin builtinNamed(StringRef Name) {
  if (Name.consume_front(Prefix))
    for (const Description &Entry : Descriptions)
      if (Entry.Name == Name.split('.').first)
        return Entry.Which;
  return ArrayBuiltin::None;
}

void describe(Function &F, ArrayBuiltin Which) {
  Purpose For = descriptionOf(Which).For;
  F.setAttributes({});
  F.setDoesNotThrow();
  F.addFnAttr(Attribute::NoMerge);
  if (For == Purpose::Part || For == Purpose::Statement)
    F.setConvergent();
  // A check of shapes need not return, so it stays even if nothing uses its result.
  if (Which != ArrayBuiltin::Broadcast && Which != ArrayBuiltin::BroadcastTo)
    F.setWillReturn();
  switch (For) {
  case Purpose::Region: F.setMemoryEffects(MemoryEffects::unknown()); break;
  case Purpose::Question: F.setDoesNotAccessMemory(); break;
  case Purpose::Subscript:
  case Purpose::Part: F.setOnlyAccessesInaccessibleMemory(); break;
  case Purpose::Statement:
    if (Which != ArrayBuiltin::Dispatch)
      F.setMemoryEffects(MemoryEffects::readOnly() | MemoryEffects::inaccessibleOrArgMemOnly());
  }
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

bool isStatement(ArrayBuiltin Which) {
  return Which != ArrayBuiltin::None && descriptionOf(Which).For == Purpose::Statement;
}

std::optional<Node::Kind> nodeKindOf(ArrayBuiltin Which) {
  return Which == ArrayBuiltin::None ? std::nullopt : descriptionOf(Which).Describes;
}

std::vector<CallInst *> arrayCallsOf(Function &F, ArrayBuiltin Which) {
  std::vector<CallInst *> Calls;
  for (Instruction *I : snapshotInOrder(F))
    if (arrayBuiltinOf(I) == Which)
      Calls.push_back(cast<CallInst>(I));
  return Calls;
}

// The suffix keeps these declarations apart from the headers', which have other types.
CallInst *emitArrayBuiltin(IRBuilderBase &B, ArrayBuiltin Which, ArrayRef<Value *> Arguments,
                           Type *Result) {
  Result = Result ? Result : B.getVoidTy();
  std::string Name = (Prefix + descriptionOf(Which).Name + ".").str();
  raw_string_ostream(Name) << *Result;
  Module &M = *B.GetInsertBlock()->getModule();
  Function *Callee = M.getFunction(Name);
  if (!Callee) {
    Callee = Function::Create(FunctionType::get(Result, true), Function::ExternalLinkage, Name, M);
    describe(*Callee, Which);
  }
  return B.CreateCall(Callee, Arguments);
}

CallInst *emitRequire(IRBuilderBase &B, Value *Holds, StringRef Problem, Value *First,
                      Value *Second) {
  std::string Name = (Prefix + "problem." + Problem).str();
  GlobalVariable *Text = B.GetInsertBlock()->getModule()->getNamedGlobal(Name);
  return emitArrayBuiltin(
      B, ArrayBuiltin::Require,
      {Holds, Text ? Text : B.CreateGlobalString(Problem, Name), First, Second});
}

StringRef textOperand(const CallInst &Call, unsigned Index) {
  StringRef Text;
  getConstantStringInfo(Call.getArgOperand(Index), Text);
  return Text;
}

void expandRequire(CallInst *Require) {
  IRBuilder<> B(Require);
  StringRef Problem = textOperand(*Require, RequireProblem);
  bool IsIndex = Problem == IndexProblem;
  if (Value *Holds = Require->getArgOperand(RequireHolds); Holds != B.getTrue()) {
    enterIf(B, B.CreateNot(Holds));
    emitReport(B, Problem,
               {{IsIndex ? "index" : "extent", Require->getArgOperand(RequireFirst)},
                {IsIndex ? "extent" : "other extent", Require->getArgOperand(RequireSecond)}});
  }
  Require->eraseFromParent();
}

Value *emitId(IRBuilderBase &B, codes::id_kind Kind, unsigned Axis) {
  return emitBuiltin(B, Builtin::Id, B.getInt32Ty(),
                     {B.getInt32(unsigned(Kind)), B.getInt32(Axis)});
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
