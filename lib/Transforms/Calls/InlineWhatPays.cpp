#include "vkkc/Transforms/Calls.h"

#include "Calls/CallGraph.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc {
namespace {

/// The user's `noinline` lowers the limit by this factor.
constexpr unsigned NoInlineFactor = 5;

/// Roughly, in the instructions that it will become.
uint64_t loweredSize(Function &F) {
  uint64_t Size = 0;
  for (const Instruction &I : instructions(F)) {
    const auto *Call = dyn_cast<CallInst>(&I);
    bool CallsLibrary = Call && !isa<IntrinsicInst>(Call) && builtinOf(Call) == Builtin::None &&
                        !mayReachBody(*Call);
    bool IsWide = isa<BinaryOperator>(I) && I.getType()->isIntegerTy() &&
                  I.getType()->getIntegerBitWidth() > 32;
    Size += CallsLibrary || I.getOpcode() == Instruction::FDiv ? 50 : IsWide ? 4 : 1;
  }
  return Size;
}

class Growth {
public:
  explicit Growth(const Inliner &Calls) : Calls(Calls) {}

  /// The instructions that inlining the large functions would add to F.
  uint64_t below(Function &F) {
    uint64_t Added = 0;
    for (CallInst *Call : snapshot<CallInst>(F)) {
      Function *Callee = Call->getCalledFunction();
      if (!Callee || !Calls.isLarge(*Callee))
        continue;
      if (Expanded.try_emplace(Callee, 0).second) {
        uint64_t Own = loweredSize(*Callee);
        OfOneCopyEach += Own;
        HasNoInline |= Callee->hasFnAttribute(Attribute::NoInline);
        uint64_t Size = Own + below(*Callee);
        Expanded[Callee] = std::min<uint64_t>(Size, UINT32_MAX);
      }
      Added += Expanded[Callee];
    }
    return Added;
  }

  uint64_t OfOneCopyEach = 0;
  bool HasNoInline = false;

private:
  const Inliner &Calls;
  DenseMap<Function *, uint64_t> Expanded;
};

} // namespace

Error inlineWhatPays(Function &Entry, const PassContext &Context) {
  // The scheduler must see all the code.
  if (Context.Description.Is == Kernel::Kind::Array)
    return Context.Calls.flatten(Entry);
  TRY(Context.Calls.flatten(Entry, Inliner::Callees::NotLarge));
  Growth Estimate(Context.Calls);
  uint64_t Added = Estimate.below(Entry);
  uint64_t Limit = Context.Options.InlineLimit / (Estimate.HasNoInline ? NoInlineFactor : 1);
  return Added != 0 && Added <= Estimate.OfOneCopyEach + Limit ? Context.Calls.flatten(Entry)
                                                               : Error::success();
}

} // namespace vkkc
