// A block is doomed if every path from it ends in a throw or an abort. Callees come first, so that
// a call of a function whose first block is doomed counts as such an end.

#include "vkkc/Transforms/Prepare.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/IR/SourceNotes.h"
#include "vkkc/Transforms/Simplify.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/CFG.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace vkkc {
namespace {

/// How a doomed path ends.
struct Ending {
  /// Absent for an abort, whose Text is its message.
  std::optional<std::string> ThrownType;
  /// A literal, or the variable of a parameter that may hold one; or null.
  Value *Text = nullptr;
};

/// The first C string that the constructor of the exception, or of its std::string, is given.
Value *textOfException(CallInst &Throw) {
  auto *Allocation = dyn_cast<Instruction>(Throw.getArgOperand(0));
  for (Instruction *I = Allocation; I && I != &Throw; I = I->getNextNode()) {
    auto *Call = dyn_cast<CallInst>(I);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (!Callee || Call->arg_size() < 2 || !Callee->getName().contains("PKc"))
      continue;
    for (Value *Given : drop_begin(Call->args())) {
      if (StringRef Literal; getConstantStringInfo(Given, Literal))
        return Given;
      if (auto *Read = dyn_cast<LoadInst>(Given);
          Read && Read->getType()->isPointerTy() && isa<AllocaInst>(Read->getPointerOperand()) &&
          Read->getPointerOperand()->getName().ends_with(".addr"))
        return Read->getPointerOperand();
    }
  }
  return nullptr;
}

const Function *calleeOf(const Instruction &I) {
  return isa<CallInst>(I) ? cast<CallInst>(I).getCalledFunction() : nullptr;
}

/// Of a class in libc++, by the start of its mangled name.
bool isMemberOf(const Function &F, StringRef Class) {
  StringRef Name = F.getName();
  return (Name.consume_front("_ZNSt3__1") || Name.consume_front("_ZNKSt3__1")) &&
         Name.starts_with(Class);
}

/// The constructors of all streams lead straight to `ios_base::init`.
bool makesStream(const Function &F, unsigned Levels = 5) {
  if (F.isDeclaration() || Levels == 0)
    return isMemberOf(F, "8ios_base4init");
  return isMemberOf(F, "") && F.getName().contains("basic_") && F.size() == 1 &&
         any_of(F.front(), [&](const Instruction &I) {
           const Function *Callee = calleeOf(I);
           return Callee && makesStream(*Callee, Levels - 1);
         });
}

/// A library may need a part of the host's only for some inputs, which are known when the kernel
/// runs. Returns the message of the fault if I is such a use.
StringRef hostPartUsedBy(const Instruction &I) {
  const Function *Callee = calleeOf(I), &Caller = *I.getFunction();
  if (Callee && Callee->isDeclaration() && isMemberOf(*Callee, "6locale"))
    return "a kernel has no std::locale";
  // A stream of the user's own stays an error.
  if (Callee && isLibraryCode(Caller) && !isMemberOf(Caller, "") && makesStream(*Callee))
    return "a kernel has no streams";
  return "";
}

class ThrowLowering {
public:
  explicit ThrowLowering(const DeviceLibrary &Library) : Library(Library) {}

  void visit(Function &F) {
    if (F.isDeclaration() || !Visited.insert(&F).second)
      return;
    MapVector<BasicBlock *, Ending> Endings;
    for (CallInst *Call : snapshot<CallInst>(F)) {
      if (Function *Callee = Call->getCalledFunction())
        visit(*Callee);
      if (std::optional<Ending> End = endingOf(*Call))
        Endings.try_emplace(Call->getParent(), *End);
    }
    if (!Endings.empty())
      cutDoomedBlocks(F, Endings);
    if (any_of(snapshot<CallInst>(F), [&](CallInst *Call) { return isCostly(*Call); }))
      Costly.insert(&F);
    abortAtHostParts(F);
  }

private:
  static void abortAtHostParts(Function &F) {
    for (BasicBlock &Block : F) {
      auto First = find_if(Block, [](const Instruction &I) { return !hostPartUsedBy(I).empty(); });
      if (First == Block.end())
        continue;
      emitEnding(*First,
                 {std::nullopt, IRBuilder<>(&*First).CreateGlobalString(hostPartUsedBy(*First))});
      changeToUnreachable(&*First);
    }
  }

  std::optional<Ending> endingOf(CallInst &Call) const {
    Function *Callee = Call.getCalledFunction();
    if (!Callee || isAbort(*Callee))
      return Callee ? std::optional(Ending()) : std::nullopt;
    if (Callee->getName() == "__cxa_rethrow")
      return Ending{""};
    if (Callee->getName() == "__cxa_throw") {
      std::string Name = demangle(Call.getArgOperand(1)->getName());
      Name.erase(0, strlen("typeinfo for "));
      if (size_t Inline = Name.find("::__1::"); Inline != std::string::npos)
        Name.erase(Inline, strlen("::__1"));
      return Ending{Name, textOfException(Call)};
    }
    auto Known = Doomed.find(Callee);
    return Known == Doomed.end() ? std::nullopt : std::optional(Known->second);
  }

  bool isCostly(const CallInst &Call) const {
    const Function *Callee = Call.getCalledFunction();
    if (!Callee || !Callee->isDeclaration())
      return Callee && (Callee->getName() == "malloc" || Costly.contains(Callee));
    return !Callee->isIntrinsic() && !Callee->getName().starts_with("vkk.") && !isAbort(*Callee) &&
           Callee->getName() != "printf" && mathFunctionName(Call, Library).empty();
  }

  /// Adds the other doomed blocks to Endings.
  static void spread(Function &F, MapVector<BasicBlock *, Ending> &Endings) {
    df_iterator_default_set<BasicBlock *> MayGoOn;
    for (BasicBlock *Ends : make_first_range(Endings))
      MayGoOn.insert(Ends);
    for (BasicBlock &Block : F)
      if (succ_empty(&Block) && (pred_size(&Block) != 0 || Block.isEntryBlock()))
        for (BasicBlock *Before : inverse_depth_first_ext(&Block, MayGoOn))
          std::ignore = Before;
    for (size_t Index = 0; Index < Endings.size(); ++Index) {
      auto [Block, End] = *(Endings.begin() + ptrdiff_t(Index));
      for (BasicBlock *Before : predecessors(Block))
        if (!MayGoOn.contains(Before))
          Endings.try_emplace(Before, End);
    }
  }

  void cutDoomedBlocks(Function &F, MapVector<BasicBlock *, Ending> &Endings) {
    spread(F, Endings);
    if (auto *Whole = Endings.find(&F.getEntryBlock()); Whole != Endings.end())
      Doomed[&F] = {Whole->second.ThrownType, dyn_cast_or_null<Constant>(Whole->second.Text)};
    bool Changed = false;
    for (auto &[Block, End] : Endings) {
      auto First = find_if(*Block, [&](Instruction &I) {
        return isa<CallInst>(I) && (isCostly(cast<CallInst>(I)) || endingOf(cast<CallInst>(I)));
      });
      if (First == Block->end() || !isCostly(cast<CallInst>(*First)))
        continue;
      emitEnding(*First, End);
      changeToUnreachable(&*First);
      Changed = true;
    }
    if (Changed)
      EliminateUnreachableBlocks(F);
  }

  static void emitEnding(Instruction &Before, const Ending &End) {
    IRBuilder<> B(&Before);
    Module &M = *Before.getModule();
    if (!End.ThrownType) {
      B.CreateCall(M.getOrInsertFunction("vkk_abort", B.getVoidTy(), B.getPtrTy()),
                   End.Text ? End.Text : Constant::getNullValue(B.getPtrTy()));
      return;
    }
    Value *Text = End.Text ? End.Text : Constant::getNullValue(B.getPtrTy());
    if (isa<AllocaInst>(Text))
      Text = B.CreateLoad(B.getPtrTy(), Text);
    B.CreateCall(M.getOrInsertFunction(ThrowName, B.getVoidTy(), B.getPtrTy(), B.getPtrTy()),
                 {B.CreateGlobalString(*End.ThrownType), Text});
  }

  const DeviceLibrary &Library;
  DenseSet<const Function *> Visited, Costly;
  DenseMap<const Function *, Ending> Doomed;
};

} // namespace

void lowerThrows(Module &M, const PassContext &Context) {
  ThrowLowering Lowering(Context.Library);
  for (Function &F : M)
    Lowering.visit(F);
}

void warnOfCatches(Function &Body) {
  for (GlobalValue *Each : globalsReachedFrom(Body))
    if (auto Where = isa<Function>(Each) ? catchIn(cast<Function>(*Each)) : std::nullopt)
      Body.getContext().diagnose(SourceWarning(
          {{*Where}}, "this 'catch' never runs in a kernel, where a 'throw' is a fault"));
}

} // namespace vkkc
