#include "vkkc/Transforms/Simplify.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/IR/SourceNotes.h"
#include "vkkc/Transforms/Globals.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc {
namespace {

std::string problemWithCallee(const Function &Callee) {
  StringRef Symbol = Callee.getName();
  std::string Name = "'" + demangle(Symbol) + "'";
  if (!Callee.isDeclaration())
    return "recursive call of " + Name +
           ", which leads to a barrier, a subgroup operation, an array statement or a printf or "
           "fault "
           "without a literal; that cannot be in a recursion";
  if (Callee.getParent()->getFunction((Symbol + ".fixed").str()))
    return "a kernel cannot call the variadic function " + Name + " through a pointer";
  if (Symbol == "__dynamic_cast")
    return "a kernel cannot use dynamic_cast; use a virtual function";
  if (Symbol.starts_with("__atomic_") || Symbol.starts_with("__sync_"))
    return "use vkk::atomic_ref for atomic operations in a kernel";
  return "undefined function " + Name +
         ": a kernel can call only functions that are defined in the given sources or their "
         "headers";
}

std::string problemWithCall(const CallInst &Call) {
  if (Call.isInlineAsm())
    return "a kernel cannot contain inline assembly, such as PTX";
  const Function *Callee = Call.getCalledFunction();
  if (!Callee)
    return "indirect call: the functions that this pointer can lead to are unknown, or it may be "
           "recursive and cooperate";
  if (Builtin Which = builtinOf(*Callee); Which != Builtin::None) {
    for (const Use &Operand : Call.args())
      if ((constantOperandMask(Which) >> Operand.getOperandNo() & 1) && !isa<ConstantInt>(Operand))
        return "an argument of this operation must be a compile-time constant";
    return "";
  }
  return Callee->isIntrinsic() ? "" : problemWithCallee(*Callee);
}

std::string problemWith(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return problemWithCall(*Call);
  if (const auto *Variable = dyn_cast<AllocaInst>(&I)) {
    if (!isa<ConstantInt>(Variable->getArraySize()))
      return "a kernel cannot have an array of variable length; use vkk::local<T, "
             "Capacity>(length)";
    if (uint64_t Bytes = rootBytes(Variable, I.getDataLayout()); Bytes > MaxPrivateBytes)
      return "a local variable of " + std::to_string(Bytes) + " bytes is above the limit of " +
             std::to_string(MaxPrivateBytes) + "; use a buffer";
  }
  if (isa<CallBrInst>(I))
    return "a kernel cannot contain inline assembly, such as PTX";
  if (isa<IndirectBrInst>(I))
    return "a kernel cannot use a computed goto; use a switch";
  if (I.isAtomic())
    return "use vkk::atomic_ref and vkk::fence for atomic operations in a kernel";
  return "";
}

std::string problemWith(const GlobalValue &Global) {
  const auto *Variable = dyn_cast<GlobalVariable>(&Global);
  if (!Variable || isSharedArray(Variable) || isFrozen(Variable))
    return "";
  if (Global.getName().starts_with(HeapName))
    return "only a C++ kernel can allocate memory with 'new' or 'malloc'; use a local array or a "
           "buffer";
  std::string Name = demangle(Global.getName());
  Name = "'" +
         StringRef(Name).substr(StringRef(Name).starts_with("guard variable for ") ? 19 : 0).str() +
         "'";
  if (!Variable->hasInitializer())
    return "undefined variable " + Name +
           ": its value is not in the given sources or their headers";
  if (StringRef Obstacle = obstacleOf(*Variable); !Obstacle.empty())
    return "the global variable " + Name + " cannot be initialized at compile time, since " +
           Obstacle.str() + "; pass it as a parameter";
  return Variable->isConstant() ? ""
                                : "mutable global variable " + Name + " cannot be used in a kernel";
}

} // namespace

Error checkSupported(Function &Entry) {
  Error Errors = Error::success();
  auto Report = [&](const Instruction &I, const std::string &Problem) {
    // A variable has no line of its own.
    const auto *At = isa<AllocaInst>(I) && !I.getDebugLoc() && !I.use_empty()
                         ? cast<Instruction>(I.user_back())
                         : &I;
    if (!Problem.empty())
      Errors = joinErrors(std::move(Errors), errorAt(*At, Problem));
  };
  for (Instruction *I : snapshot(Entry))
    Report(*I, problemWith(*I));
  // A static variable and the guard of its initialization have the same one.
  StringSet<> Problems;
  forEachGlobal(Entry, [&](GlobalValue &Global, Instruction &User) {
    if (std::string Problem = problemWith(Global); Problems.insert(Problem).second)
      Report(User, Problem);
  });
  return Errors;
}

} // namespace vkkc
