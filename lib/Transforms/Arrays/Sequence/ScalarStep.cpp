// Each action goes at the end of the spine, under the condition of its block.

#include "Arrays/Emit/Elements.h"
#include "Arrays/Sequence/StepFunction.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

class ScalarEmitter {
public:
  ScalarEmitter(StepFunction &Step, const Planning &With, SharedValues &Shared)
      : Step(Step), Host(With.Host), RunningAt(With.Result.RunningAt), Shared(Shared) {}

  void run(Instruction &I) {
    Value *Runs = Step.runs(I.getParent());
    Instruction *Copy = I.clone();
    for (Use &Operand : Copy->operands())
      Operand = Step.valueOf(Operand);
    Copy->insertBefore(Step.endOfSpine());
    // It stands for the value wherever the instruction itself ends up.
    if (!I.getType()->isVoidTy())
      Step.define(&I, SelectInst::Create(ConstantInt::getTrue(I.getContext()), Copy, Copy, "",
                                         Step.endOfSpine()));
    if (isSafeToSpeculativelyExecute(&I) && !I.mayReadOrWriteMemory())
      Copy->dropUBImplyingAttrsAndUnknownMetadata();
    else if (Runs != ConstantInt::getTrue(I.getContext()))
      predicate(Copy, Runs);
  }

  void runLoop(const Loop &Whole) {
    BasicBlock *Exit = Whole.getUniqueExitBlock();
    ValueToValueMapTy Copies;
    auto CopyInputs = [&](Instruction &I) {
      for (Value *Operand : I.operands())
        if (auto *Made = dyn_cast<Instruction>(Operand);
            isa<llvm::Argument>(Operand) || (Made && !Whole.contains(Made)))
          Copies[Operand] = Step.valueOf(Operand);
    };
    for (BasicBlock *Block : Whole.blocks())
      for_each(*Block, CopyInputs);
    for_each(Exit->phis(), CopyInputs);

    Value *Runs = Step.runs(Whole.getLoopPreheader());
    BasicBlock *Before = Step.endOfSpine()->getParent();
    Instruction *Enter = SplitBlockAndInsertIfThen(Runs, Step.endOfSpine(), false);
    BasicBlock *After = Step.endOfSpine()->getParent();
    BasicBlock *Left = BasicBlock::Create(Exit->getContext(), "", &Step.function(), After);
    Copies[Whole.getLoopPreheader()] = Enter->getParent();
    Copies[Exit] = Left;
    SmallVector<BasicBlock *> Blocks{Left};
    for (BasicBlock *Block : Whole.blocks())
      Copies[Block] = Blocks.emplace_back(CloneBasicBlock(Block, Copies, "", &Step.function()));
    for (PHINode &Phi : Exit->phis()) {
      Instruction *Copy = Phi.clone();
      Copy->insertInto(Left, Left->end());
      PHINode *Joined = PHINode::Create(Phi.getType(), 2, "", After->begin());
      Joined->addIncoming(Copy, Left);
      Joined->addIncoming(Constant::getNullValue(Phi.getType()), Before);
      Step.define(&Phi, Joined);
    }
    BranchInst::Create(After, Left);
    remapInstructionsInBlocks(Blocks, Copies);
    Enter->setSuccessor(0, cast<BasicBlock>(Copies[Whole.getHeader()]));
  }

  void enter(const Loop &Level) {
    Assignments First = carriedFrom(Level, Level.getLoopPreheader());
    if (RunningAt.contains(&Level))
      setRunning(Level, Step.runs(Level.getLoopPreheader()));
    storeIf(ConstantInt::getTrue(Step.function().getContext()), First);
  }

  /// The host may run more rounds after the device's last, so that one keeps what the loop leaves.
  void endRound(const Loop &Level) {
    BasicBlock *Header = Level.getHeader();
    Value *Runs = Step.runs(Header);
    Value *Again = Step.takesEdge(Level.getLoopLatch(), Header, Header);
    Assignments Next = carriedFrom(Level, Level.getLoopLatch());
    Assignments Left;
    if (RunningAt.contains(&Level))
      for (PHINode &Phi : Level.getUniqueExitBlock()->phis())
        Left.emplace_back(&Phi, Step.chooseIncoming(Phi, Header));

    IRBuilder<> B(Step.endOfSpine());
    Value *GoesOn = B.CreateLogicalAnd(Runs, Again);
    Value *Ends = B.CreateLogicalAnd(Runs, B.CreateNot(Again));
    storeIf(GoesOn, Next);
    storeIf(Ends, Left);
    if (RunningAt.contains(&Level))
      setRunning(Level, GoesOn);
  }

private:
  using Assignments = std::vector<std::pair<PHINode *, Value *>>;

  Assignments carriedFrom(const Loop &Level, BasicBlock *From) {
    Assignments Carried;
    for (PHINode &Phi : Level.getHeader()->phis())
      if (!Host.variableOf(&Phi))
        Carried.emplace_back(&Phi, Step.valueOf(Phi.getIncomingValueForBlock(From)));
    return Carried;
  }

  void storeIf(Value *Condition, const Assignments &All) {
    IRBuilder<> B(Step.endOfSpine());
    emitIf(B, Condition, [&] {
      for (auto [Phi, Contents] : All)
        Shared.store(B, Phi, Contents);
    });
  }

  void setRunning(const Loop &Level, Value *Runs) {
    IRBuilder<> B(Step.endOfSpine());
    B.CreateStore(B.CreateZExt(Runs, B.getInt32Ty()), slotAddress(B, RunningAt.at(&Level)));
  }

  StepFunction &Step;
  Flow &Host;
  const DenseMap<const Loop *, uint32_t> &RunningAt;
  SharedValues &Shared;
};

} // namespace

void emitScalarStep(StepFunction &Into, const Planning &With, SharedValues &Shared,
                    const StepPlan &Step) {
  ScalarEmitter Emitter(Into, With, Shared);
  for (const Action &Each : Step.Actions) {
    switch (Each.Is) {
    case Action::Kind::Run: Emitter.run(*Each.I); break;
    case Action::Kind::RunLoop: Emitter.runLoop(*Each.Around); break;
    case Action::Kind::Enter: Emitter.enter(*Each.Around); break;
    case Action::Kind::EndRound: Emitter.endRound(*Each.Around); break;
    }
  }
}

} // namespace vkkc::arrays
