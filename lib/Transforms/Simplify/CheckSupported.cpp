#include "vkkc/Transforms/Simplify.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Larger private arrays crash or hang drivers rather than fail.
constexpr uint64_t MaxPrivateBytes = 512 * 1024;

std::string problemWithCallee(const Function &Callee) {
  StringRef Symbol = Callee.getName();
  std::string Name = "'" + demangle(Symbol) + "'";
  if (Callee.isVarArg() && !Callee.isDeclaration())
    return Name +
           " reads a C variable argument list, which a kernel cannot do; use a variadic template";
  if (!Callee.isDeclaration())
    return "recursive call of " + Name +
           ": a kernel has no call stack, so recursion must be written as a loop";
  if (is_contained({"__cxa_throw", "__cxa_rethrow"}, Symbol))
    return "a kernel cannot throw an exception; use assert to report a fault";
  if (Symbol.starts_with("_Znw") || Symbol.starts_with("_Zna") ||
      is_contained({"malloc", "calloc", "realloc", "aligned_alloc"}, Symbol))
    return "a kernel cannot allocate memory with 'new' or 'malloc'; use a local array or a buffer";
  if (Symbol.starts_with("_Zdl") || Symbol.starts_with("_Zda") || Symbol == "free")
    return "a kernel cannot free memory with 'delete' or 'free'";
  if (Symbol.starts_with("__atomic_") || Symbol.starts_with("__sync_"))
    return "use vkk::atomic_ref for atomic operations in a kernel";
  // It comes with a throw, which is reported.
  if (Symbol == "__cxa_allocate_exception")
    return "";
  return "undefined function " + Name +
         ": a kernel can call only functions that are defined in its source file or headers";
}

std::string problemWithCall(const CallInst &Call) {
  if (Call.isInlineAsm())
    return "a kernel cannot contain inline assembly, such as PTX";
  const Function *Callee = Call.getCalledFunction();
  if (!Callee)
    return "indirect call: the functions that this pointer can lead to are unknown, or it may be "
           "recursive";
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
  if (isa<VAArgInst>(I))
    return "a kernel cannot read a C variable argument list; use a variadic template";
  if (I.isAtomic())
    return "use vkk::atomic_ref and vkk::fence for atomic operations in a kernel";
  return "";
}

std::string problemWith(const GlobalValue &Global) {
  const auto *Variable = dyn_cast<GlobalVariable>(&Global);
  // Guards and type information come with a variable or a throw, which is reported.
  if (!Variable || isSharedArray(Variable) || Global.getName().starts_with("_ZTI") ||
      Global.getName().starts_with("_ZTS") || Global.getName().starts_with("_ZTVN10__cxxabiv1"))
    return "";
  std::string Name = demangle(Global.getName());
  Name = "'" +
         StringRef(Name).substr(StringRef(Name).starts_with("guard variable for ") ? 19 : 0).str() +
         "'";
  if (!Variable->isConstant())
    return "mutable global variable " + Name +
           " (or one that is initialized at run time) cannot be used in a kernel; "
           "make it constexpr, or pass it as a parameter";
  return Variable->hasInitializer() ? ""
                                    : "undefined variable " + Name +
                                          ": its value is not in this source file or its headers";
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
  forEachGlobal(Entry,
                [&](GlobalValue &Global, Instruction &User) { Report(User, problemWith(Global)); });
  return Errors;
}

} // namespace vkkc
