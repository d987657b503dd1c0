// The workgroup goes through a span's segments in their order, like one wide subgroup. Each
// invocation holds the number of the segment that it is to run next, and skips the others; a
// meeting is skipped by none. A loop with a meeting goes round for as long as anyone is in it.

#include "Warps/Masking.h"

#include "Warps/Emit.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace vkkc::warps {
namespace {

/// Up to so many, a last round with nobody in it costs less than one more barrier in each round.
constexpr long MaxMeetingsInEmptyRound = 4;

/// Tells the workgroup whether a condition holds in any invocation, with one barrier that need not
/// be its own. Those for whom it holds write the vote's number, so nothing has to be cleared, and
/// two words take turns, so the next vote cannot overtake the reading of this one.
class Poll {
public:
  explicit Poll(Function &Entry) : Votes(Entry), Words(createSharedWords(Entry, 2, "poll")) {
    IRBuilder<> B(startOf(Entry));
    for (unsigned Index : {0, 1})
      emitCommonStore(B, Words, B.getInt32(Index), B.getInt32(0));
    emitBarrier(B);
  }

  Value *holdsInAny(Value *Condition, Instruction *Barrier) const {
    IRBuilder<> B(Barrier);
    Value *Number = Votes.advance(B);
    Value *Index = B.CreateAnd(Number, 1);
    enterIf(B, Condition);
    emitCommonStore(B, Words, Index, Number);
    B.SetInsertPoint(Barrier->getNextNode());
    return B.CreateICmpEQ(B.CreateLoad(B.getInt32Ty(), emitWordAddress(B, Words, Index)), Number);
  }

  AllocaInst *variable() const { return Votes.variable(); }

private:
  Counter Votes;
  Value *Words;
};

class Masker {
public:
  explicit Masker(Function &Entry) : Entry(Entry), B(Entry.getContext()) {}

  void mask(BasicBlock *Start, BasicBlock *End, IsMeeting Meets) {
    Segments Pieces(Start, End, Meets);
    ArrayRef<Segment *> Order = Pieces.inOrder();
    Opening = Order.front()->head();
    Defined.clear();
    Received.clear();
    Copies.clear();
    Next = Variables.emplace_back(createVariable(Entry, B.getInt32Ty()));
    for (Segment *Each : Order.drop_back())
      keepValues(*Each, Pieces);
    for (Segment *Each : Order.drop_front())
      replacePhis(*Each);

    Tail = leave(*Order.front(), Pieces);
    for (ArrayRef<Segment *> Rest = Order.drop_front().drop_back(); !Rest.empty();)
      Rest = Rest.drop_front(append(Rest, Pieces));
    goTo(Order.back()->head());
  }

  Participation finish() {
    if (Polling)
      Variables.push_back(Polling->variable());
    DominatorTree Tree(Entry);
    PromoteMemToReg(Variables, Tree);
    return std::move(TakesPart);
  }

private:
  /// Ends the variable's life, so that it takes no register in the next round of a loop.
  void forget(AllocaInst *Variable, Instruction *Before) {
    new StoreInst(UndefValue::get(Variable->getAllocatedType()), Variable, Before);
  }

  static BasicBlock *placeOf(const Use &U) {
    auto *Phi = dyn_cast<PHINode>(U.getUser());
    return Phi ? Phi->getIncomingBlock(U) : cast<Instruction>(U.getUser())->getParent();
  }

  /// Puts the values that other segments use into variables.
  void keepValues(const Segment &Of, const Segments &Pieces) {
    if (Of.Meeting) {
      // The result is only for those who take part, and they alone run what follows.
      if (!Of.Meeting->use_empty()) {
        auto *Own = new FreezeInst(Of.Meeting, "", Of.head()->getSingleSuccessor()->begin());
        Of.Meeting->replaceUsesWithIf(Own, [&](Use &U) { return U.getUser() != Own; });
      }
      return;
    }
    SmallVector<Instruction *> Shared;
    for (BasicBlock *Block : Of.Blocks)
      for (Instruction &I : *Block)
        if (any_of(I.uses(), [&](Use &U) { return Pieces.of(placeOf(U)) != &Of; }))
          Shared.push_back(&I);
    for (Instruction *I : Shared) {
      if (auto *Call = dyn_cast<CallInst>(I);
          Call && Call->doesNotAccessMemory() && all_of(Call->args(), IsaPred<Constant>)) {
        Call->moveBefore(&Opening->front());
        continue;
      }
      bool OutlivesRound =
          Of.Round && any_of(I->uses(), [&](Use &U) { return !Of.Round->contains(placeOf(U)); });
      AllocaInst *Variable = Variables.emplace_back(DemoteRegToStack(*I));
      if (OutlivesRound || Of.head() == Opening)
        forget(Variable, &Opening->front());
      else
        Defined[&Of].push_back(Variable);
    }
  }

  void replacePhis(const Segment &Of) {
    for (PHINode &Phi : make_early_inc_range(Of.head()->phis())) {
      AllocaInst *Variable = Variables.emplace_back(createVariable(Entry, Phi.getType()));
      for (auto [From, Incoming] : zip(Phi.blocks(), Phi.incoming_values()))
        if (auto &Stores = Copies[{From, Of.head()}];
            Stores.empty() || Stores.back()->getPointerOperand() != Variable)
          Stores.push_back(new StoreInst(Incoming, Variable, false, Variable->getAlign()));
      forget(Variable, &Opening->front());
      Received[&Of].push_back(Variable);
      replaceAndErase(&Phi,
                      new LoadInst(Phi.getType(), Variable, "", Of.head()->getFirstInsertionPt()));
    }
  }

  /// With a terminator that goTo replaces.
  BasicBlock *newBlock() {
    BasicBlock *Block = BasicBlock::Create(Entry.getContext(), "", &Entry);
    new UnreachableInst(Entry.getContext(), Block);
    return Block;
  }

  void goTo(BasicBlock *Block) {
    ReplaceInstWithInst(Tail->getTerminator(), BranchInst::Create(Block));
  }

  void goTo(Value *Condition, BasicBlock *Then, BasicBlock *Else) {
    ReplaceInstWithInst(Tail->getTerminator(), BranchInst::Create(Then, Else, Condition));
  }

  /// Leads all edges out of a segment to one new block, which it returns.
  BasicBlock *leave(const Segment &From, const Segments &Pieces) {
    BasicBlock *Join = newBlock();
    for (BasicBlock *Block : From.Blocks) {
      for (BasicBlock *Target :
           SmallSetVector<BasicBlock *, 2>(succ_begin(Block), succ_end(Block))) {
        const Segment *To = Pieces.of(Target);
        if (To == &From)
          continue;
        BasicBlock *Edge = BasicBlock::Create(Entry.getContext(), "", &Entry, Join);
        B.SetInsertPoint(Edge);
        for (StoreInst *Copy : Copies.lookup({Block, Target}))
          B.Insert(Copy);
        if (To->Number != From.Number)
          B.CreateStore(B.getInt32(To->Number), Next);
        B.CreateBr(Join);
        Block->getTerminator()->replaceSuccessorWith(Target, Edge);
        if (To->startsLoop())
          Block->getTerminator()->setMetadata(LLVMContext::MD_loop, nullptr);
      }
    }
    for (AllocaInst *Variable : Received.lookup(&From))
      forget(Variable, Join->getTerminator());
    return Join;
  }

  Value *isNext(const Segment &Which) {
    B.SetInsertPoint(Tail->getTerminator());
    return B.CreateICmpEQ(B.CreateLoad(B.getInt32Ty(), Next), B.getInt32(Which.Number));
  }

  void appendAlone(const Segment &Each, const Segments &Pieces) {
    Value *IsNext = isNext(Each);
    for (AllocaInst *Variable : Defined.lookup(&Each))
      forget(Variable, Tail->getTerminator());
    BasicBlock *Join = leave(Each, Pieces);
    if (Each.Meeting) {
      TakesPart[Each.Meeting] = IsNext;
      goTo(Each.head());
    } else {
      goTo(IsNext, Each.head(), Join);
    }
    Tail = Join;
  }

  /// Appends the first segment, or the loop that it starts. Returns how many segments that is.
  size_t append(ArrayRef<Segment *> Rest, const Segments &Pieces) {
    const Segment &First = *Rest.front();
    if (!First.startsLoop()) {
      appendAlone(First, Pieces);
      return 1;
    }
    ArrayRef<Segment *> Body =
        Rest.take_while([&](const Segment *Each) { return First.Round->contains(Each->Round); });
    BasicBlock *Top = newBlock();
    goTo(Top);
    Tail = Top;
    appendAlone(First, Pieces);
    for (ArrayRef<Segment *> Left = Body.drop_front(); !Left.empty();)
      Left = Left.drop_front(append(Left, Pieces));

    BasicBlock *Exit = newBlock();
    goTo(B.getTrue(), Top, Exit);
    auto *Again = cast<BranchInst>(Tail->getTerminator());
    Again->setCondition(isAnyoneIn(Body, Again));
    Tail = Exit;
    return Body.size();
  }

  Value *isAnyoneIn(ArrayRef<Segment *> Body, Instruction *Again) {
    const Segment &Header = *Body.front();
    auto Meetings = make_filter_range(Body, [](const Segment *Each) { return Each->Meeting; });
    bool IsSmall = std::distance(Meetings.begin(), Meetings.end()) <= MaxMeetingsInEmptyRound &&
                   all_of(Body, [&](const Segment *Each) { return Each->Round == Header.Round; });
    B.SetInsertPoint(Again);
    Instruction *Barrier = IsSmall ? (*reverse(Meetings).begin())->Meeting : emitBarrier(B);
    unsigned Last = 0;
    for (const Segment *Each : Body)
      Last = std::max(Last, Each->Number);
    B.SetInsertPoint(Barrier);
    Value *Position = B.CreateSub(B.CreateLoad(B.getInt32Ty(), Next), B.getInt32(Header.Number));
    Value *IsInside = B.CreateICmpULE(Position, B.getInt32(Last - Header.Number));
    if (!Polling)
      Polling.emplace(Entry);
    return Polling->holdsInAny(IsInside, Barrier);
  }

  Function &Entry;
  IRBuilder<> B;
  std::optional<Poll> Polling;
  SmallVector<AllocaInst *> Variables;
  Participation TakesPart;

  // Of the span.
  BasicBlock *Opening = nullptr;
  AllocaInst *Next = nullptr;
  /// Where the whole workgroup goes on from.
  BasicBlock *Tail = nullptr;
  /// The variables for a segment's values that live for one round at most, and those for its phis.
  DenseMap<const Segment *, SmallVector<AllocaInst *>> Defined, Received;
  DenseMap<std::pair<BasicBlock *, BasicBlock *>, SmallVector<StoreInst *>> Copies;
};

BasicBlock *mergeReturns(Function &Entry) {
  BasicBlock *Exit = BasicBlock::Create(Entry.getContext(), "return", &Entry);
  for (BasicBlock &Block : Entry)
    if (&Block != Exit && isa<ReturnInst, UnreachableInst>(Block.getTerminator()))
      ReplaceInstWithInst(Block.getTerminator(), BranchInst::Create(Exit));
  ReturnInst::Create(Entry.getContext(), Exit);
  return Exit;
}

} // namespace

void prepareForMasking(Function &Entry, Optimizer &Passes) {
  EliminateUnreachableBlocks(Entry);
  hoistVariables(Entry);
  // No variable can hold a pointer.
  for (const Access &Each : accessesOf(Entry)) {
    IRBuilder<> B(Each.I);
    Each.setPointer(Each.address().emit(B));
  }
  removeDeadCode(Entry);
  Passes.run(Optimizer::List::Reducible, Entry);
  DominatorTree Tree(Entry);
  LoopInfo Loops(Tree);
  for (Loop *Outermost : SmallVector<Loop *>(Loops.begin(), Loops.end()))
    simplifyLoop(Outermost, &Tree, &Loops, nullptr, nullptr, nullptr, false);
}

Participation maskBranches(Function &Entry, Races Loads, IsMeeting Meets,
                           function_ref<bool(const Span &)> Matters) {
  BasicBlock *Exit = mergeReturns(Entry);
  Divergence Paths(Entry, Loads);
  std::vector<Span> Spans;
  DenseSet<BasicBlock *> Covered;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&Entry)) {
    if (Covered.contains(Block) || !Paths.diverges(Block))
      continue;
    Span Found = Paths.controlledBy(Block, Block);
    if (!Matters(Found))
      continue;
    Found = Paths.enclose(std::move(Found));
    erase_if(Spans, [&](const Span &Earlier) { return Found.Blocks.contains(Earlier.Blocks[0]); });
    Covered.insert(Found.Blocks.begin(), Found.Blocks.end());
    Spans.push_back(std::move(Found));
  }

  Masker Rewriter(Entry);
  for (const Span &Each : Spans)
    Rewriter.mask(Each.Start, Each.End ? Each.End : Exit, Meets);
  return Rewriter.finish();
}

} // namespace vkkc::warps
