// The blocks of the function, and of each long loop, are put in a row in which every edge but the
// loop's own goes forward, and the row is cut into short sections. An edge that leaves a section
// sets a selector to its target and goes to the section's end, where all paths meet. From there the
// selector leads into the next section, or past it.

#include "Structure/CutIntoSections.h"

#include "Structure/BlockPlaces.h"
#include "Structure/ParkedValues.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <map>

using namespace llvm;

namespace vkkc {
namespace {

constexpr unsigned MaxSectionWeight = 32;

/// A block, or a whole inner loop.
struct Part {
  BasicBlock *Entry;
  /// How many of its blocks branch or join, and so can add a level.
  unsigned Weight = 0;
  /// The operands of the branches that leave it.
  SmallVector<Use *, 2> Exits;
};

/// Blocks that the selector may stand for, by its value.
using Targets = std::map<unsigned, BasicBlock *>;

/// A return would otherwise nest all that follows it.
void shareOneReturn(Function &F) {
  BasicBlock *Shared = nullptr;
  for (BasicBlock &Block : F) {
    if (&Block == Shared || !succ_empty(&Block))
      continue;
    if (!Shared) {
      Shared = BasicBlock::Create(F.getContext(), "return", &F);
      IRBuilder<>(Shared).CreateRetVoid();
    }
    ReplaceInstWithInst(Block.getTerminator(), BranchInst::Create(Shared));
  }
}

/// A heavy part gets a section to itself.
size_t sectionEnd(ArrayRef<Part> Row, size_t Begin) {
  size_t End = Begin + 1;
  for (unsigned Weight = Row[Begin].Weight; End < Row.size(); ++End) {
    Weight += Row[End].Weight;
    if (Weight > MaxSectionWeight)
      break;
  }
  return End;
}

class Cutter {
public:
  Cutter(Function &F, AllocaInst *Selector)
      : F(F), Dominators(F), Loops(Dominators), Places(Dominators, Loops), Selector(Selector),
        B(F.getContext()) {}

  /// First is the function's entry or a loop's header.
  Part visit(BasicBlock *First) {
    std::vector<Part> Row = rowFrom(First);
    Part Whole{First, 0, {}};
    DenseMap<Value *, unsigned> Positions;
    for (auto [Index, Each] : enumerate(Row)) {
      Whole.Weight += Each.Weight;
      if (Index > 0)
        Positions[Each.Entry] = Index;
    }
    for (const Part &Each : Row)
      copy_if(Each.Exits, std::back_inserter(Whole.Exits),
              [&](Use *Edge) { return !Positions.contains(*Edge); });
    if (Whole.Weight > MaxSectionWeight) {
      MDNode *Pragmas = pragmasOf(Row);
      Whole.Exits = cut(Row, std::move(Positions));
      for (Use *Edge : Whole.Exits)
        if (*Edge == First)
          cast<Instruction>(Edge->getUser())->setMetadata(LLVMContext::MD_loop, Pragmas);
    }
    erase_if(Whole.Exits, [&](Use *Edge) { return *Edge == First; });
    return Whole;
  }

private:
  /// In the order of the structured program, with the shorter arm of each branch first, so that few
  /// edges and values cross any cut.
  std::vector<Part> rowFrom(BasicBlock *First) {
    std::vector<Part> Row;
    for (SmallVector<BasicBlock *> Waiting{First}; !Waiting.empty();) {
      BasicBlock *Block = Waiting.pop_back_val();
      if (Block != First && Loops.isLoopHeader(Block)) {
        Row.push_back(visit(Block));
        append_range(Waiting, reverse(Places.afterLoop(Block)));
        continue;
      }
      Part &Added = Row.emplace_back(Part{Block, 0, {}});
      Added.Weight = succ_size(Block) > 1 || !Places.isAtBranch(Block) ? 1 : 0;
      BlockPlaces::Blocks Arms;
      for (Use &Edge : Block->getTerminator()->operands()) {
        auto *To = dyn_cast<BasicBlock>(Edge);
        if (!To)
          continue;
        Added.Exits.push_back(&Edge);
        if (Places.isAtBranch(To) && !Dominators.dominates(To, Block))
          Arms.push_back(To);
      }
      if (Arms.size() == 2 && Places.dominatedBy(Arms[0]) < Places.dominatedBy(Arms[1]))
        std::swap(Arms[0], Arms[1]);
      append_range(Waiting, reverse(Places.afterBlock(Block)));
      append_range(Waiting, Arms);
    }
    return Row;
  }

  MDNode *pragmasOf(ArrayRef<Part> Row) const {
    for (const Part &Each : Row)
      if (MDNode *Found = Each.Entry->getTerminator()->getMetadata(LLVMContext::MD_loop);
          Found && Loops.getLoopFor(Each.Entry) == Loops.getLoopFor(Row.front().Entry))
        return Found;
    return nullptr;
  }

  /// Returns the edges that now leave the row or go back to its start.
  SmallVector<Use *, 2> cut(ArrayRef<Part> Row, DenseMap<Value *, unsigned> Positions) {
    Targets Pending;
    for (size_t Begin = 0, End = 0; Begin < Row.size(); Begin = End) {
      End = sectionEnd(Row, Begin);
      BasicBlock *Meeting = newBlock("section");
      if (Begin > 0)
        enterOrSkip(Pending, End, Meeting);
      DenseMap<Value *, BasicBlock *> Detours;
      for (const Part &Each : Row.slice(Begin, End - Begin)) {
        for (Use *Edge : Each.Exits) {
          // A target outside the row gets a position past its end.
          unsigned Position = Positions.try_emplace(*Edge, Positions.size() + 1).first->second;
          if (Position < End)
            continue;
          Pending[Position] = cast<BasicBlock>(*Edge);
          BasicBlock *&Detour = Detours[*Edge];
          if (!Detour) {
            B.SetInsertPoint(Detour = newBlock("detour"));
            B.CreateStore(B.getInt32(Position), Selector);
            B.CreateBr(Meeting);
          }
          Edge->set(Detour);
        }
      }
      B.SetInsertPoint(Meeting);
    }
    if (Pending.empty()) {
      B.GetInsertBlock()->eraseFromParent();
      return {};
    }
    return dispatch(Pending.begin(), Pending.end());
  }

  /// Takes the targets below End out of Pending.
  void enterOrSkip(Targets &Pending, unsigned End, BasicBlock *Meeting) {
    auto Beyond = Pending.lower_bound(End);
    if (Beyond != Pending.end())
      enterIfBelow(End, Meeting);
    dispatch(Pending.begin(), Beyond);
    Pending.erase(Pending.begin(), Beyond);
  }

  /// A binary search. Returns the edges to the targets.
  SmallVector<Use *, 2> dispatch(Targets::iterator Begin, Targets::iterator End) {
    auto Middle = std::next(Begin, std::distance(Begin, End) / 2);
    if (Middle == Begin)
      return {&B.CreateBr(Begin->second)->getOperandUse(0)};
    BasicBlock *Above = newBlock("above");
    enterIfBelow(Middle->first, Above);
    SmallVector<Use *, 2> Edges = dispatch(Begin, Middle);
    B.SetInsertPoint(Above);
    append_range(Edges, dispatch(Middle, End));
    return Edges;
  }

  void enterIfBelow(unsigned Position, BasicBlock *Otherwise) {
    BasicBlock *Below = newBlock("below");
    B.CreateCondBr(B.CreateICmpULT(B.CreateLoad(B.getInt32Ty(), Selector), B.getInt32(Position)),
                   Below, Otherwise);
    B.SetInsertPoint(Below);
  }

  BasicBlock *newBlock(const Twine &Name) { return BasicBlock::Create(F.getContext(), Name, &F); }

  Function &F;
  DominatorTree Dominators;
  LoopInfo Loops;
  BlockPlaces Places;
  AllocaInst *Selector;
  IRBuilder<> B;
};

} // namespace

void cutIntoSections(Function &F) {
  shareOneReturn(F);
  ParkedValues Values(F);
  Cutter(F, Values.addSelector()).visit(&F.getEntryBlock());
  Values.parkStranded();
  Values.restore();
}

} // namespace vkkc
