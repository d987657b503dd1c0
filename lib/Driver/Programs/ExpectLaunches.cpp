#include "Programs/ExpectLaunches.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace vkkc {
namespace {

/// The host's calling convention passes a `dim3` as x and y in one integer, and then z.
enum ConfigurationOperand : std::uint8_t { BlockXY = 2, BlockZ, SharedBytes };

constexpr uint64_t UsualBlockXY = 256 | uint64_t(1) << 32;
constexpr int LastConstructorPriority = 65535;

/// The kernel's handle, if I launches one or calls the stub that does.
GlobalVariable *launchedBy(Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (Callee && Callee->getName() == "hipLaunchKernel")
    return dyn_cast<GlobalVariable>(Call->getArgOperand(0));
  if (Callee && Callee->getName().contains("__device_stub__"))
    for (Instruction &Inner : instructions(*Callee))
      if (GlobalVariable *Handle = launchedBy(Inner))
        return Handle;
  return nullptr;
}

/// The launch is in the arm that is taken if the configuration is accepted.
GlobalVariable *launchedAfter(CallBase &Configuration) {
  auto *Invoke = dyn_cast<InvokeInst>(&Configuration);
  BasicBlock *Test = Invoke ? Invoke->getNormalDest() : Configuration.getParent();
  auto *Branch = dyn_cast<BranchInst>(Test->getTerminator());
  auto *Comparison =
      Branch && Branch->isConditional() ? dyn_cast<ICmpInst>(Branch->getCondition()) : nullptr;
  if (!Comparison)
    return nullptr;
  BasicBlock *Accepted = Branch->getSuccessor(Comparison->getPredicate() == ICmpInst::ICMP_NE);
  for (BasicBlock *Block : depth_first(Accepted))
    for (Instruction &I : *Block)
      if (GlobalVariable *Handle = launchedBy(I))
        return Handle;
  return nullptr;
}

} // namespace

void expectLaunches(Module &Host) {
  Function *Configure = Host.getFunction("__hipPushCallConfiguration");
  if (!Configure)
    return;
  SetVector<std::tuple<GlobalVariable *, uint64_t, uint64_t, uint64_t>> Launches;
  for (Function &F : Host)
    for (Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (!Call || Call->getCalledFunction() != Configure || Call->arg_size() <= SharedBytes)
        continue;
      // A wrong guess costs only time in the background, and still wakes the driver's compiler.
      auto KnownOr = [&](ConfigurationOperand Which, uint64_t Guess) {
        auto *Known = dyn_cast<ConstantInt>(Call->getArgOperand(Which));
        return Known ? Known->getZExtValue() : Guess;
      };
      if (GlobalVariable *Handle = launchedAfter(*Call))
        Launches.insert(
            {Handle, KnownOr(BlockXY, UsualBlockXY), KnownOr(BlockZ, 1), KnownOr(SharedBytes, 0)});
    }

  Function *Start = createSanitizerCtor(Host, "vkkcc.expect_launches");
  IRBuilder<> B(&Start->getEntryBlock().front());
  FunctionCallee Expect =
      Host.getOrInsertFunction("__vkkccExpectLaunch", B.getVoidTy(), B.getPtrTy(), B.getInt32Ty(),
                               B.getInt32Ty(), B.getInt32Ty(), B.getInt64Ty());
  for (auto [Handle, XY, Z, Shared] : Launches)
    B.CreateCall(Expect, {Handle, B.getInt32(Lo_32(XY)), B.getInt32(Hi_32(XY)), B.getInt32(Z),
                          B.getInt64(Shared)});
  appendToGlobalCtors(Host, Start, LastConstructorPriority);
}

} // namespace vkkc
