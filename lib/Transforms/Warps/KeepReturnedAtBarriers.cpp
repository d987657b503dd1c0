// The language wants those who have not returned to agree on every branch that leads to a barrier.
// So only a branch matters at which one way leads to a barrier and the other to none.

#include "vkkc/Transforms/Warps.h"

#include "Warps/Emit.h"
#include "Warps/Masking.h"

using namespace llvm;

namespace vkkc {
namespace {

class Departures {
public:
  explicit Departures(Function &Entry) {
    for (CallInst *Barrier : callsOf(Entry, Builtin::Barrier))
      BeforeBarrier.insert(Barrier->getParent());
    for (size_t Index = 0; Index < BeforeBarrier.size(); ++Index)
      for (BasicBlock *Earlier : predecessors(BeforeBarrier[Index]))
        BeforeBarrier.insert(Earlier);
  }

  /// Whether the block's branch decides if any barrier is still to come.
  bool includes(BasicBlock *Block) const {
    auto Stays = [&](BasicBlock *Next) { return BeforeBarrier.contains(Next); };
    auto Leaves = [&](BasicBlock *Next) {
      return !Stays(Next) && !isa<UnreachableInst>(Next->front());
    };
    return any_of(successors(Block), Stays) && any_of(successors(Block), Leaves);
  }

private:
  SetVector<BasicBlock *> BeforeBarrier;
};

bool hasDivergentDeparture(Function &Entry) {
  Departures Leaving(Entry);
  SmallVector<BasicBlock *> Candidates(make_filter_range(
      make_pointer_range(Entry), [&](BasicBlock *Block) { return Leaving.includes(Block); }));
  if (Candidates.empty())
    return false;
  warps::Divergence Paths(Entry, warps::Races::RuledOut);
  return any_of(Candidates, [&](BasicBlock *Block) { return Paths.diverges(Block); });
}

} // namespace

void keepReturnedAtBarriers(Function &Entry, const PassContext &Context) {
  if (!hasDivergentDeparture(Entry))
    return;
  warps::prepareForMasking(Entry, Context.Passes);
  Departures Leaving(Entry);
  warps::maskBranches(Entry, warps::Races::RuledOut, warps::isBarrier,
                      [&](const warps::Span &Each) { return Leaving.includes(Each.Start); });
}

} // namespace vkkc
