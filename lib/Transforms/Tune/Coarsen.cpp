// The kernel is kept twice. A fast form runs all the workgroups in lockstep, assuming that they
// pass the same opening tests of their ids, such as the range's. An invocation for which they do
// not has written nothing yet, and runs them one after another in the plain form. The factor is a
// specialization constant, so where it is 1 the driver keeps only that.

#include "vkkc/Transforms/Tune.h"

#include "Tune/Coarsen.h"
#include "Tune/Lockstep.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Images.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace vkkc {
namespace {

using Op = Expression::Op;
using codes::id_kind;

/// A larger kernel hides its latency already, and its copies would take too many registers.
constexpr unsigned MaxCoarsenedInstructions = 400;
constexpr unsigned MaxFactor = 4;
constexpr unsigned BytesInFlight = 64;
/// What all the copies may keep in registers from one round of a loop to the next.
constexpr unsigned MaxCarriedBytes = 192;
/// About as many as the largest devices run at once.
constexpr int64_t ResidentInvocations = 1 << 18;
/// Marks the test of the factor that ends the plain form.
constexpr StringLiteral EndsPlainForm = "vkkc.ends_plain_form";

/// A copy that waits for another would wait for ever.
bool mayWaitForOthers(const Instruction &I) {
  return I.isVolatile() || builtinOf(&I) == Builtin::Fence ||
         (builtinOf(&I) == Builtin::Atomic && !I.use_empty());
}

/// Makes every path that ends go to the block that this returns, which is empty.
BasicBlock *joinEnds(Function &F) {
  BasicBlock *End = BasicBlock::Create(F.getContext(), "end", &F);
  for (Instruction *I : snapshot(F))
    if (isa<ReturnInst, UnreachableInst>(I))
      ReplaceInstWithInst(I, BranchInst::Create(End));
  return End;
}

/// The ids that tell neighbouring workgroups apart.
SmallVector<Instruction *> positionsIn(Function &F) {
  SmallVector<Instruction *> Found;
  for (CallInst *Call : callsOf(F, Builtin::Input))
    if (constantOperand<id_kind>(*Call, 0) != id_kind::local_id &&
        constantOperand<unsigned>(*Call, 1) == 0)
      Found.push_back(Call);
  return Found;
}

size_t sizeFrom(BasicBlock *Start) {
  size_t Size = 0;
  for (BasicBlock *Block : depth_first(Start))
    Size += Block->size();
  return Size;
}

/// A wrong guess costs only the gain.
bool isLikelyTaken(BranchInst &Test) {
  auto *Comparison = dyn_cast<ICmpInst>(Test.getCondition());
  if (Comparison && Comparison->isEquality())
    return Comparison->getPredicate() == CmpInst::ICMP_NE;
  return sizeFrom(Test.getSuccessor(0)) > sizeFrom(Test.getSuccessor(1));
}

/// Stands where an opening test was.
struct Assumption {
  Instruction *Condition;
  bool Holds;
};

SmallVector<Assumption> assumeOpeningTests(Function &F) {
  SmallVector<Assumption> Assumed;
  DenseSet<const Value *> FromMemory;
  DenseSet<const Value *> FromPosition;
  for (Instruction *Id : positionsIn(F))
    FromPosition.insert(Id);
  for (BasicBlock *Block = &F.getEntryBlock();;) {
    for (Instruction &I : *Block) {
      if (I.mayWriteToMemory())
        return Assumed;
      for (DenseSet<const Value *> *From : {&FromMemory, &FromPosition})
        if (any_of(I.operand_values(), [&](Value *V) { return From->contains(V); }))
          From->insert(&I);
      if (I.mayReadFromMemory())
        FromMemory.insert(&I);
    }
    auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
    if (!Branch || FromMemory.contains(Branch))
      return Assumed;
    if (Branch->isConditional()) {
      if (!FromPosition.contains(Branch))
        return Assumed;
      bool Holds = isLikelyTaken(*Branch);
      Assumed.push_back({new FreezeInst(Branch->getCondition(), "", Branch), Holds});
      Branch->getSuccessor(Holds ? 1 : 0)->removePredecessor(Block, /*KeepOneInputPHIs=*/true);
      ReplaceInstWithInst(Branch, BranchInst::Create(Branch->getSuccessor(Holds ? 0 : 1)));
      EliminateUnreachableBlocks(F, nullptr, /*KeepOneInputPHIs=*/true);
    }
    Block = Block->getSingleSuccessor();
    if (!Block->getSinglePredecessor())
      return Assumed;
  }
}

unsigned profitableFactor(Function &Fast, const Lockstep &Copies) {
  if (any_of(loopHeaders(Fast), [&](const BasicBlock *Block) { return Copies.runsInTurn(Block); }))
    return 1;
  unsigned Loaded = 0;
  for (const Access &Each : accessesOf(Fast)) {
    if (!Copies.varies(Each.I))
      continue;
    // Vectors fill the memory's bandwidth as they are.
    if (Each.bytes() == 16)
      return 1;
    Loaded += Each.Reads ? Each.bytes() : 0;
  }
  unsigned Factor = BytesInFlight / std::max(Loaded, 1U);
  for (const BasicBlock *Header : loopHeaders(Fast)) {
    unsigned Carried = 0;
    for (const PHINode &Phi : Header->phis())
      Carried += Copies.varies(&Phi) ? Phi.getType()->getPrimitiveSizeInBits() / 8 : 0;
    Factor = std::min(Factor, MaxCarriedBytes / std::max(Carried, 1U));
  }
  return std::clamp(bit_floor(Factor), 1U, MaxFactor);
}

Expression elseOne(const Expression &Condition, const Expression &Factor) {
  return select(Condition, Factor, 1);
}

Expression atLeast(const Expression &Amount, int64_t Least) { return less(Least - 1, Amount); }

/// Factor for a launch that still fills the device, and whose rows are mostly whole sets.
Expression factorIfLarge(int64_t Factor, bool HasLoops, const Expression &Groups) {
  // Long invocations need several waves, or the last leaves much of the device idle.
  int64_t Least = ResidentInvocations * Factor * (HasLoops ? 4 : 1);
  Expression Total = Expression::fact(Op::GlobalSize);
  auto Capped = [&](const Expression &Size) { return smaller(Size, Least); };
  for (unsigned Axis : {1, 2})
    Total = Capped(Total) * Capped(Expression::fact(Op::GlobalSize, Axis));
  return elseOne(atLeast(Groups, 4 * Factor), elseOne(atLeast(Total, Least), Expression(Factor)));
}

/// Gives the ids of the workgroups that the one that is running stands for. Like the device's own,
/// they leave out GroupBase, which the kernel adds.
class Positions {
public:
  /// A kernel that tests its range stops the workgroups past the last itself, and gives no Groups.
  Positions(IRBuilderBase &B, const Expression &Factor, const std::optional<Expression> &Groups) {
    auto Input = [&](id_kind Kind) {
      return emitBuiltin(B, Builtin::Input, B.getInt32Ty(),
                         {B.getInt32(unsigned(Kind)), B.getInt32(0)});
    };
    Count = emitHostValue(B, Factor, Builtin::PipelineValue);
    Width = emitHostValue(B, Expression::fact(Op::LocalSize), Builtin::PipelineValue);
    Value *Own = Input(id_kind::group_id);
    Value *Whole = B.CreateAdd(Own, emitHostValue(B, Expression::fact(Op::GroupBase)));
    Group = B.CreateAdd(Own, B.CreateMul(Whole, B.CreateSub(Count, B.getInt32(1))));
    Global = B.CreateAdd(B.CreateMul(Group, Width), Input(id_kind::local_id));
    Present = Count;
    if (Groups)
      Present = B.CreateBinaryIntrinsic(
          Intrinsic::umin, Count,
          B.CreateSub(emitHostValue(B, *Groups - Expression::fact(Op::GroupBase)), Group));
  }

  Value *count() const { return Count; }
  /// How many of them are to run.
  Value *present() const { return Present; }

  void replace(Instruction *Id, Value *Copy) const {
    IRBuilder<> B(Id);
    bool IsGroup = constantOperand<id_kind>(*cast<CallInst>(Id), 0) == id_kind::group_id;
    replaceAndErase(Id, IsGroup ? B.CreateAdd(Group, Copy)
                                : B.CreateAdd(Global, B.CreateMul(Copy, Width)));
  }

private:
  Value *Count;
  Value *Present;
  Value *Width;
  Value *Group;
  Value *Global;
};

/// Turns Entry's code into a loop over the workgroups, and returns the block that starts it.
BasicBlock *runInTurn(Function &Entry, BasicBlock *Body, ArrayRef<Instruction *> Ids,
                      const Positions &At) {
  BasicBlock *Start = BasicBlock::Create(Entry.getContext(), "in_turn", &Entry, Body);
  IRBuilder<> B(Start);
  B.CreateBr(Body);
  PHINode *Copy = PHINode::Create(B.getInt32Ty(), 2, "copy", Body->begin());
  for (Instruction *Id : Ids)
    At.replace(Id, Copy);
  BasicBlock *Latch = joinEnds(Entry);
  BasicBlock *Done = BasicBlock::Create(Entry.getContext(), "done", &Entry);
  ReturnInst::Create(Entry.getContext(), Done);
  B.SetInsertPoint(Latch);
  Value *Next = B.CreateAdd(Copy, B.getInt32(1));
  // The first test shows the driver that a factor of 1 leaves no loop, even if it cannot unroll.
  Value *HasSeveral = B.CreateICmpNE(At.count(), B.getInt32(1));
  cast<Instruction>(HasSeveral)->setMetadata(EndsPlainForm, MDNode::get(B.getContext(), {}));
  B.CreateCondBr(B.CreateAnd(HasSeveral, B.CreateICmpULT(Next, At.present())), Body, Done);
  Copy->addIncoming(B.getInt32(0), Start);
  Copy->addIncoming(Next, Latch);
  return Start;
}

void leaveUnless(const Assumption &Assumed, const Lockstep &Copies, unsigned Factor,
                 BasicBlock *Otherwise) {
  BasicBlock *Block = Assumed.Condition->getParent();
  BasicBlock *Rest = Block->splitBasicBlock(
      cast<Instruction>(Copies.copyOf(Assumed.Condition, Factor - 1))->getNextNode());
  Block->getTerminator()->eraseFromParent();
  IRBuilder<> B(Block);
  Value *Joined = Assumed.Condition;
  for (unsigned Copy = 1; Copy < Factor; ++Copy)
    Joined = B.CreateBinOp(Assumed.Holds ? Instruction::And : Instruction::Or, Joined,
                           Copies.copyOf(Assumed.Condition, Copy));
  B.CreateCondBr(Joined, Assumed.Holds ? Rest : Otherwise, Assumed.Holds ? Otherwise : Rest);
}

} // namespace

Value *factorOfPlainForm(const Loop &Inner) {
  if (BasicBlock *Latch = Inner.getOutermostLoop()->getLoopLatch())
    for (Instruction &I : *Latch)
      if (I.hasMetadata(EndsPlainForm))
        return I.getOperand(0);
  return nullptr;
}

void coarsen(Function &Entry, PassContext &Context) {
  std::optional<unsigned> Factor = Context.Options.Coarsening;
  bool IsChosenHere = !Factor;
  // A texture unit's cache works best on compact tiles.
  if (IsChosenHere && !imageOperationsOf(Entry).empty())
    return;
  if (Factor == 1U || any_of(instructions(Entry), mayWaitForOthers) ||
      (IsChosenHere && (Entry.getInstructionCount() > MaxCoarsenedInstructions ||
                        !snapshot<AllocaInst>(Entry).empty())))
    return;
  EliminateUnreachableBlocks(Entry);
  ValueToValueMapTy Mapping;
  // Or the clone's lines would belong to a subprogram of its own.
  if (DISubprogram *Source = Entry.getSubprogram())
    Mapping.MD()[Source].reset(Source);
  Function &Fast = *CloneFunction(&Entry, Mapping);
  auto Erase = make_scope_exit([&] { Fast.eraseFromParent(); });
  SmallVector<Assumption> Assumed = assumeOpeningTests(Fast);
  BasicBlock *End = joinEnds(Fast);
  ReturnInst::Create(Fast.getContext(), End);
  // An endless loop has no point where paths meet.
  if (PostDominatorTree(Fast).root_size() != 1 || pred_empty(End))
    return;
  SmallVector<Instruction *> FastIds = positionsIn(Fast);
  Lockstep Copies(Fast, FastIds);
  unsigned Count = IsChosenHere ? profitableFactor(Fast, Copies) : *Factor;
  if (Count == 1)
    return;
  Expression InUse = IsChosenHere
                         ? factorIfLarge(Count, !loopHeaders(Fast).empty(), Context.Form.Groups[0])
                         : Expression(Count);
  // A workgroup's id has 32 bits.
  if (hasPhysicalAddresses(*Entry.getParent()))
    InUse = elseOne(less(Context.Form.Groups[0], INT32_MAX), InUse);
  std::optional<Expression> WholeGroups;
  if (Context.Description.Cooperates)
    WholeGroups = Context.Form.Groups[0];
  Context.Form.Groups[0] = ceilDiv(Context.Form.Groups[0], InUse);
  Copies.replicate(Count);

  SmallVector<Instruction *> PlainIds = positionsIn(Entry);
  BasicBlock *Plain = &Entry.getEntryBlock();
  IRBuilder<> B(BasicBlock::Create(Entry.getContext(), "choose", &Entry, Plain));
  Positions At(B, InUse, WholeGroups);
  BasicBlock *InTurn = runInTurn(Entry, Plain, PlainIds, At);
  Value *GoesInTurn = B.CreateICmpEQ(At.count(), B.getInt32(1));
  if (WholeGroups)
    GoesInTurn = B.CreateOr(GoesInTurn, B.CreateICmpNE(At.present(), At.count()));
  B.CreateCondBr(GoesInTurn, InTurn, &Fast.getEntryBlock());

  Entry.splice(Entry.end(), &Fast);
  for (auto [From, To] : zip(Fast.args(), Entry.args()))
    From.replaceAllUsesWith(&To);
  for (const Assumption &Each : Assumed)
    leaveUnless(Each, Copies, Count, InTurn);
  for (Instruction *Id : FastIds)
    for (unsigned Copy : reverse(seq(Count)))
      At.replace(cast<Instruction>(Copies.copyOf(Id, Copy)), B.getInt32(Copy));
  hoistVariables(Entry);
}

} // namespace vkkc
