// Decides for each check whether the host makes it or the device. A host that runs a loop or a
// branch which the device decides may go where the device does not, so there it cannot refuse a
// launch for a wrong index. A check on the device is a branch to a fault, which ends the kernel.

#include "vkkc/Transforms/Arrays.h"

#include "Arrays/ArrayBuiltins.h"
#include "Arrays/Flow.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Simplify.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace vkkc {
namespace {

using namespace arrays;

enum class Checker : std::uint8_t { Host, Device, Nobody };

Checker checkerOfRequire(CallInst &Check, Flow &Host) {
  bool IsIndex = textOperand(Check, RequireProblem) == IndexProblem;
  HostTranslator::Maybe Holds = Host.of(Check.getArgOperand(RequireHolds));
  if (!Holds || Host.isInScalarLoop(Check.getParent()))
    return IsIndex ? Checker::Nobody : Checker::Device;
  if (Holds->is(1))
    return Checker::Nobody;
  // Shapes that are the same in every round must agree, whether or not the device gets there.
  bool IsFixedShape = !IsIndex && !Holds->uses(Expression::Op::Variable);
  return IsFixedShape || Host.overall(Check.getParent()).IsExact ? Checker::Host : Checker::Device;
}

/// The user's own assertions stay faults.
bool isFaultForHost(CallInst &Fault, Flow &Host) {
  CallChain Where = CallChain::of(Fault);
  return !Where.Frames.empty() && Where.Frames.front().InLibrary &&
         !textOperand(Fault, 0).empty() && !Host.isInScalarLoop(Fault.getParent()) &&
         Host.overall(Fault.getParent()).IsExact;
}

Error giveLoopsSingleExits(Function &Entry, Optimizer &Passes) {
  Passes.run(Optimizer::List::SingleExits, Entry);
  DominatorTree Tree(Entry);
  LoopInfo Loops(Tree);
  for (Loop *Each : Loops.getLoopsInPreorder())
    if (Each->hasNoExitBlocks())
      return errorAt(*Each->getHeader()->getTerminator(), "this loop never ends");
  return Error::success();
}

} // namespace

Error placeChecks(Function &Entry, const PassContext &Context) {
  TRY(giveLoopsSingleExits(Entry, Context.Passes));
  std::vector<CallInst *> OnDevice;
  {
    Flow Host(Entry, Context.Description);
    for (CallInst *Check : arrayCallsOf(Entry, ArrayBuiltin::Require)) {
      if (Checker By = checkerOfRequire(*Check, Host); By == Checker::Device)
        OnDevice.push_back(Check);
      else if (By == Checker::Nobody)
        Check->eraseFromParent();
    }
    for (CallInst *Fault : callsOf(Entry, Builtin::Fault)) {
      if (!isFaultForHost(*Fault, Host))
        continue;
      IRBuilder<> B(Fault);
      emitRequire(B, B.getFalse(), textOperand(*Fault, 0), B.getInt32(0), B.getInt32(0));
      Fault->eraseFromParent();
    }
  }
  for_each(OnDevice, expandRequire);
  markFaults(Entry);
  EliminateUnreachableBlocks(Entry);
  removeDeadCode(Entry);
  return giveLoopsSingleExits(Entry, Context.Passes);
}

} // namespace vkkc
