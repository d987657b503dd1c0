#include "Warps/Segments.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace vkkc::warps {
namespace {

void isolateMeetings(BasicBlock *Block, IsMeeting Meets) {
  for (Instruction &I : make_early_inc_range(reverse(*Block))) {
    if (!Meets(I))
      continue;
    Instruction *Meeting = &I;
    SplitBlock(Block, Meeting->getNextNode());
    SplitBlock(Block, Meeting);
  }
}

} // namespace

Segments::Segments(BasicBlock *Start, BasicBlock *End, IsMeeting Meets) {
  BasicBlock *First = SplitBlock(Start, Start->getTerminator());
  for (BasicBlock *Block : blocksBetween(First, End))
    isolateMeetings(Block, Meets);
  SetVector<BasicBlock *> Inside = blocksBetween(Start, End);
  SmallSetVector<BasicBlock *, 8> Exits;
  for (BasicBlock *From : predecessors(End))
    if (Inside.contains(From))
      Exits.insert(From);
  // There is no exit if all paths lead into endless loops.
  BasicBlock *Last = SplitBlockPredecessors(End, Exits.getArrayRef(), "");

  Loops.analyze(DominatorTree(*Start->getParent()));
  SmallPtrSet<BasicBlock *, 32> Seen{Last};
  SmallVector<BasicBlock *> Blocks;
  // The range can be walked only once.
  for (BasicBlock *Block : post_order_ext(First, Seen))
    Blocks.push_back(Block);
  std::reverse(Blocks.begin(), Blocks.end());
  group(Blocks, Meets);
  Owners[Last] = &All.emplace_back(Segment{{Last}});
  addToOrder(nullptr);
  number();
}

void Segments::group(ArrayRef<BasicBlock *> Blocks, IsMeeting Meets) {
  BasicBlock *First = Blocks.front();
  auto Inside = [&](const Loop *Round) {
    return Round && !Round->contains(First) ? Round : nullptr;
  };
  for (BasicBlock *Block : Blocks)
    if (Meets(Block->front()))
      for (const Loop *Round = Inside(Loops.getLoopFor(Block)); Round; Round = Outer[Round])
        Outer[Round] = Inside(Round->getParentLoop());

  for (BasicBlock *Block : Blocks) {
    const Loop *Round = Loops.getLoopFor(Block);
    while (Round && !Outer.contains(Round))
      Round = Round->getParentLoop();
    Instruction *Meeting = Meets(Block->front()) ? &Block->front() : nullptr;
    Segment *Owner = soleSource(Block);
    if (!Owner || Owner->Round != Round || Owner->Meeting || Meeting)
      Owner = &All.emplace_back(Segment{{}, Round, Meeting});
    Owner->Blocks.push_back(Block);
    Owners[Block] = Owner;
  }
}

/// The segment that all edges into Block come from, leaving aside those of a loop that it heads.
Segment *Segments::soleSource(BasicBlock *Block) const {
  const Loop *Headed = Loops.isLoopHeader(Block) ? Loops.getLoopFor(Block) : nullptr;
  SmallPtrSet<Segment *, 2> Sources;
  for (BasicBlock *From : predecessors(Block))
    if (!Headed || !Headed->contains(From))
      Sources.insert(of(From));
  return Sources.size() == 1 ? *Sources.begin() : nullptr;
}

void Segments::addToOrder(const Loop *Round) {
  for (Segment &Each : All) {
    if (Each.Round == Round)
      Order.push_back(&Each);
    else if (Each.startsLoop() && Outer.lookup(Each.Round) == Round)
      addToOrder(Each.Round);
  }
}

/// With shared numbers, straight code tests one condition again and again.
void Segments::number() {
  unsigned Count = 0;
  SmallPtrSet<const Segment *, 16> Continued;
  for (Segment *Each : Order) {
    Segment *Source = soleSource(Each->head());
    bool Continues = Source && Source != Order.front() && Source->Round == Each->Round &&
                     Continued.insert(Source).second;
    Each->Number = Continues ? Source->Number : Count++;
  }
}

} // namespace vkkc::warps
