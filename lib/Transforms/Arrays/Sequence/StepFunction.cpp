#include "Arrays/Sequence/StepFunction.h"

#include "Arrays/ArrayBuiltins.h"
#include "Arrays/Emit/Elements.h"
#include "vkkc/IR/Entry.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Simplify.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// Unlike `and`, it does not pass on poison from a branch that is not taken.
Value *andThen(IRBuilderBase &B, Value *First, Value *Second) {
  if (First == B.getTrue() || Second == B.getTrue())
    return First == B.getTrue() ? Second : First;
  return B.CreateLogicalAnd(First, Second);
}

void makeDivisionSafe(IRBuilderBase &B, Instruction &Division) {
  Type *Ty = Division.getType();
  Value *Dividend = B.CreateFreeze(Division.getOperand(0));
  Value *Divisor = B.CreateFreeze(Division.getOperand(1));
  Value *IsUndefined = B.CreateIsNull(Divisor);
  if (is_contained({Instruction::SDiv, Instruction::SRem}, Division.getOpcode())) {
    Value *Least = ConstantInt::get(Ty, APInt::getSignedMinValue(Ty->getScalarSizeInBits()));
    Value *IsLeast = B.CreateICmpEQ(Dividend, Least);
    Value *Negates = B.CreateICmpEQ(Divisor, Constant::getAllOnesValue(Ty));
    IsUndefined = B.CreateOr(IsUndefined, B.CreateAnd(IsLeast, Negates));
  }
  Division.setOperand(0, Dividend);
  Division.setOperand(1, B.CreateSelect(IsUndefined, ConstantInt::get(Ty, 1), Divisor));
}

/// The lines were copied from the kernel's function, and must name the step's own.
void adoptLines(Function &Step) {
  DISubprogram *Own = Step.getSubprogram();
  if (!Own)
    return;
  DenseMap<const MDNode *, MDNode *> Done;
  auto Adopt = [&](const DebugLoc &Old) {
    return DebugLoc::replaceInlinedAtSubprogram(Old, *Own, Step.getContext(), Done);
  };
  for (Instruction &I : instructions(Step)) {
    I.dropDbgRecords();
    I.setDebugLoc(I.getDebugLoc() ? Adopt(I.getDebugLoc()).get()
                                  : DILocation::get(Step.getContext(), 0, 0, Own));
    updateLoopMetadataDebugLocations(I, [&](Metadata *Item) -> Metadata * {
      return isa<DILocation>(Item) ? Adopt(cast<DILocation>(Item)).get() : Item;
    });
  }
}

} // namespace

StepFunction::StepFunction(const Planning &With, SharedValues &Shared, const StepPlan &Step,
                           bool Repeats)
    : With(With), Host(With.Host), Shared(Shared), Step(Step), Repeats(Repeats),
      Made(Function::Create(With.Entry.getFunctionType(), With.Entry.getLinkage(),
                            With.Entry.getName(), With.Entry.getParent())),
      End(ReturnInst::Create(Made->getContext(),
                             BasicBlock::Create(Made->getContext(), "entry", Made))) {
  Made->copyAttributesFrom(&With.Entry);
  setScheduledStatements(*Made, false);
  for (auto [Own, Original] : zip(Made->args(), With.Entry.args()))
    Own.setName(Original.getName());
  if (DISubprogram *Scope = With.Entry.getSubprogram())
    Made->setSubprogram(MDNode::replaceWithDistinct(Scope->clone()));
  End->setDebugLoc(Step.At->getDebugLoc());
}

void StepFunction::restoreCapturedVariables() {
  for (CallInst *Capture : Step.Captures) {
    for (unsigned Next = 0; Next < Capture->arg_size(); Next += 2) {
      auto *Variable = cast<AllocaInst>(getUnderlyingObject(Capture->getArgOperand(Next), 0));
      if (Value *&Copy = Copies[Variable]; !Copy) {
        Copy = Variable->clone();
        cast<Instruction>(Copy)->insertBefore(&Made->getEntryBlock().front());
      }
    }
    for (unsigned Next = 0; Next < Capture->arg_size(); Next += 2) {
      Value *Place = valueOf(Capture->getArgOperand(Next));
      Value *Contents = valueOf(Capture->getArgOperand(Next + 1));
      IRBuilder<>(End).CreateAlignedStore(Contents, Place,
                                          Place->getPointerAlignment(Made->getDataLayout()));
    }
  }
}

Instruction *StepFunction::beginBody() {
  restoreCapturedVariables();
  Value *IsReached = deviceReaches(Step.At->getParent());
  BasicBlock *After = End->getParent()->splitBasicBlock(End);
  BasicBlock *Body = BasicBlock::Create(Made->getContext(), "", Made, After);
  IRBuilder<> B(Body);
  B.SetCurrentDebugLocation(End->getDebugLoc());
  Instruction *Leave = B.CreateBr(After);
  BasicBlock *Spine = Body->getPrevNode();
  Spine->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Spine);
  End = B.CreateCondBr(IsReached, Body, After);
  return Leave;
}

Value *StepFunction::valueOf(Value *Original) {
  if (!isa<Instruction, llvm::Argument>(Original))
    return Original;
  if (Value *Known = Copies.lookup(Original))
    return Known;
  Value *Copy = make(Original);
  return Copies[Original] = Copy;
}

void StepFunction::define(Value *Original, Instruction *Copy) {
  Copies[Original] = Copy;
  Shared.define(Original, Copy);
}

Value *StepFunction::make(Value *Original) {
  IRBuilder<> B(End);
  if (auto *Buffer = dyn_cast<llvm::Argument>(Original)) {
    const Argument *Parameter = argumentOf(Buffer, With.Description);
    Value *Own = Made->getArg(Buffer->getArgNo());
    return Parameter ? emitFirstElement(B, Own, *Parameter) : Own;
  }
  if (Original == Step.Lodging.first)
    return address(Step.Lodging.second, 16);
  if (Shared.isDefined(Original))
    return Shared.load(B, Original);
  if (auto *Phi = dyn_cast<PHINode>(Original))
    return makePhi(*Phi);
  auto *I = cast<Instruction>(Original);
  if (isa<AllocaInst>(I)) {
    Instruction *Copy = I->clone();
    Copy->setOperand(0, valueOf(I->getOperand(0)));
    Copy->insertBefore(isa<Constant>(I->getOperand(0)) ? &Made->getEntryBlock().front() : End);
    Shared.noteVariable(cast<AllocaInst>(I), cast<AllocaInst>(Copy), Repeats);
    return Copy;
  }
  if (arrayBuiltinOf(I) == ArrayBuiltin::Region)
    return Regions[I] = B.Insert(I->clone());
  if (arrayBuiltinOf(I) == ArrayBuiltin::Evaluate)
    return Elements(B, *this, Host, {}).at(With.Result.Results.lookup(cast<CallInst>(I)), 0);
  if (arrayBuiltinOf(I) == ArrayBuiltin::Result)
    return B.CreateLoad(I->getType(), B.CreatePtrAdd(valueOf(I->getOperand(0)), I->getOperand(1)));
  return repeat(*I);
}

Value *StepFunction::repeat(Instruction &I) {
  Instruction *Copy = I.clone();
  for (Use &Operand : Copy->operands())
    Operand = valueOf(Operand);
  IRBuilder<> B(End);
  if (I.isIntDivRem() && !isSafeToSpeculativelyExecute(&I))
    makeDivisionSafe(B, *Copy);
  Copy->dropUBImplyingAttrsAndUnknownMetadata();
  Copy->insertBefore(End);
  return Copy;
}

Value *StepFunction::makePhi(PHINode &Phi) {
  BasicBlock *Block = Phi.getParent();
  if (Host.variableOf(&Phi))
    return fromHost(*Host.of(&Phi), Phi.getType());
  const Loop *Left = Host.loopBefore(Block);
  if (Block == Host.startOf(Host.levelOf(Block)) ||
      (Left && With.Result.RunningAt.contains(Left))) {
    IRBuilder<> B(End);
    return Shared.load(B, &Phi);
  }
  return chooseIncoming(Phi, Left ? Left->getHeader() : Host.parentOf(Block));
}

Value *StepFunction::chooseIncoming(PHINode &Phi, BasicBlock *Dominator) {
  Value *Result = nullptr;
  for (auto [Incoming, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    Value *Choice = valueOf(Incoming);
    Value *IsChosen = Result ? takesEdge(From, Phi.getParent(), Dominator) : nullptr;
    Result = Result ? IRBuilder<>(End).CreateSelect(IsChosen, Choice, Result) : Choice;
  }
  return Result;
}

Value *StepFunction::fromHost(const Expression &Number, Type *Ty) {
  IRBuilder<> B(End);
  if (Number.constant())
    return ConstantInt::get(Ty, Number.Number, !Ty->isIntegerTy(1));
  return B.CreateTrunc(
      Ty->getIntegerBitWidth() > 32 ? emitWideHostValue(B, Number) : emitHostValue(B, Number), Ty);
}

Value *StepFunction::index(Value *Original) {
  HostTranslator::Maybe Known = Host.of(Original);
  if (!Known)
    return valueOf(Original);
  IRBuilder<> B(End);
  Value *&Copy = FromHost[{Original, 0}];
  return Copy ? Copy : Copy = emitIndex(B, *Known);
}

// The constant is added here, so that neighbouring loads share one value from the host.
Value *StepFunction::address(Value *Pointer, unsigned Unit) {
  HostTranslator::Maybe Bytes = Host.addressOf(Pointer);
  if (!Bytes)
    return valueOf(Pointer);
  if (auto Found = FromHost.find({Pointer, Unit}); Found != FromHost.end())
    return Found->second;
  Value *Root = getUnderlyingObject(Pointer, 0);
  Value *Start = isa<llvm::Argument>(Root) ? Made->getArg(cast<llvm::Argument>(Root)->getArgNo())
                                           : valueOf(Root);
  int64_t Constant =
      Bytes->Operator == Expression::Op::Add ? Bytes->operands()[1].constant().value_or(0) : 0;
  Constant = Constant % Unit == 0 ? Constant : 0;
  IRBuilder<> B(End);
  Value *Units = emitIndex(B, (Constant ? Bytes->operands()[0] : *Bytes) / Unit);
  if (Constant)
    Units = B.CreateAdd(Units, emitIndex(B, Constant / Unit));
  return FromHost[{Pointer, Unit}] = B.CreateGEP(ArrayType::get(B.getInt8Ty(), Unit), Start,
                                                 B.CreateZExt(Units, B.getInt64Ty()));
}

Value *StepFunction::link(BasicBlock *Leader) {
  if (Value *Known = Links.lookup(Leader))
    return Known;
  IRBuilder<> B(End);
  if (Reach Known = Host.link(Leader); Known.IsExact)
    return Links[Leader] = fromHost(Known.Host, B.getInt1Ty());
  Value *Any = nullptr;
  for (BasicBlock *From : predecessors(Leader)) {
    Value *Taken = takesEdge(From, Leader, Host.parentOf(Leader));
    Any = Any ? B.CreateOr(Any, Taken) : Taken;
  }
  return Links[Leader] = Any;
}

Value *StepFunction::within(BasicBlock *Block, BasicBlock *Dominator) {
  IRBuilder<> B(End);
  BasicBlock *Leader = Host.leaderOf(Block);
  if (Leader == Host.leaderOf(Dominator))
    return B.getTrue();
  Value *Earlier = within(Host.parentOf(Leader), Dominator);
  return andThen(B, Earlier, link(Leader));
}

Value *StepFunction::takesEdge(BasicBlock *From, BasicBlock *To, BasicBlock *Dominator) {
  Value *Arrives = within(From, Dominator);
  if (From->getUniqueSuccessor())
    return Arrives;
  auto *Branch = cast<BranchInst>(From->getTerminator());
  Value *Condition = valueOf(Branch->getCondition());
  IRBuilder<> B(End);
  return andThen(B, Arrives, Branch->getSuccessor(0) == To ? Condition : B.CreateNot(Condition));
}

Value *StepFunction::deviceReaches(BasicBlock *Block) {
  IRBuilder<> B(End);
  const Loop *Level = Host.levelOf(Block);
  if (BasicBlock *Leader = Host.leaderOf(Block); Leader != Host.startOf(Level)) {
    Value *Earlier = deviceReaches(Host.parentOf(Leader));
    return Host.link(Leader).IsExact ? Earlier : andThen(B, Earlier, link(Leader));
  }
  if (auto Word = With.Result.RunningAt.find(Level); Word != With.Result.RunningAt.end())
    return B.CreateIsNotNull(B.CreateLoad(B.getInt32Ty(), slotAddress(B, Word->second)));
  return Level ? deviceReaches(Level->getLoopPreheader()) : B.getTrue();
}

Value *StepFunction::runs(BasicBlock *Block) {
  BasicBlock *Start = Host.startOf(Host.levelOf(Block));
  if (!Links.contains(Start)) {
    Value *Started = deviceReaches(Start);
    Links[Start] = Started;
  }
  Value *Reached = within(Block, Start);
  IRBuilder<> B(End);
  return andThen(B, Links[Start], Reached);
}

Values StepFunction::regions() const {
  auto Addresses = make_first_range(Regions);
  return {Addresses.begin(), Addresses.end()};
}

void StepFunction::finish() {
  for (auto [Original, Copy] : Regions) {
    IRBuilder<> B(Copy);
    replaceAndErase(Copy, B.CreateGEP(ArrayType::get(B.getInt8Ty(), ScratchUnit),
                                      bufferWithRole(*Made, BufferRole::Scratch),
                                      emitIndex(B, With.Memory.regionAt(Original).Start)));
  }
  expandWideValues(*Made);
  removeDeadCode(*Made);
  adoptLines(*Made);
}

} // namespace vkkc::arrays
