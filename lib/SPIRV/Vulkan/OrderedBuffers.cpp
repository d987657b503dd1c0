#include "Vulkan/OrderedBuffers.h"

#include "MemoryOrder.h"
#include "Vulkan/SettledLoads.h"
#include "vkkc/IR/Memory.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Bit 2n says that buffer n is read, and the next that it is written.
using AccessSet = BitVector;
using AccessSets = DenseMap<const Instruction *, AccessSet>;

bool isBarrier(const Instruction &I) {
  return builtinOf(&I) == Builtin::Barrier || builtinOf(&I) == Builtin::SubgroupBarrier;
}

/// No invocation reads what another leaves in the service buffer, so that is left out.
const llvm::Argument *bufferAccessedBy(Instruction &I) {
  std::optional<Access> Found = Access::of(I);
  const auto *Root =
      Found ? dyn_cast<llvm::Argument>(cast<User>(Found->pointer())->getOperand(0)) : nullptr;
  return Root && roleOf(Root) != BufferRole::Service ? Root : nullptr;
}

/// For each instruction that synchronizes, its own access and those on the paths that lead to it.
/// InOrder and Earlier say which way paths run.
AccessSets accessesUpTo(Function &Entry, const DenseSet<const Instruction *> &Ignored, auto InOrder,
                        auto Earlier) {
  AccessSets Result;
  DenseMap<const BasicBlock *, AccessSet> AtEnd;
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (BasicBlock &Block : InOrder(Entry)) {
      AccessSet Accesses(2 * Entry.arg_size());
      for (const BasicBlock *Neighbour : Earlier(Block))
        Accesses |= AtEnd[Neighbour];
      for (Instruction &I : InOrder(Block)) {
        if (const llvm::Argument *Root = bufferAccessedBy(I); Root && !Ignored.contains(&I))
          Accesses.set(2 * Root->getArgNo() + (Access::of(I)->Writes ? 1 : 0));
        if (synchronizes(I))
          Result[&I] = Accesses;
      }
      Changed |= std::exchange(AtEnd[&Block], Accesses) != Accesses;
    }
  }
  return Result;
}

} // namespace

BufferOrder::BufferOrder(Function &Entry)
    : Entry(Entry), Synchronizes(any_of(instructions(Entry), synchronizes)) {
  if (Synchronizes)
    SettledLoads = findSettledLoads(Entry);
}

SetVector<BufferPair> BufferOrder::pairs() const {
  SetVector<BufferPair> Pairs;
  if (!Synchronizes)
    return Pairs;
  AccessSets Before = accessesUpTo(
      Entry, SettledLoads, [](auto &Items) { return make_range(Items.begin(), Items.end()); },
      [](BasicBlock &Block) { return predecessors(&Block); });
  AccessSets After = accessesUpTo(
      Entry, {}, [](auto &Items) { return reverse(Items); },
      [](BasicBlock &Block) { return successors(&Block); });
  auto AddPairs = [&](const AccessSet &First, const AccessSet &Second) {
    for (unsigned One : First.set_bits())
      for (unsigned Other : Second.set_bits())
        if (One % 2 || Other % 2)
          Pairs.insert({Entry.getArg(One / 2), Entry.getArg(Other / 2)});
  };

  // Invocations meet at the same barrier. But any release can pair with any acquire, and barriers
  // pass on what those have ordered.
  AccessSet Released, Acquired;
  bool HasOtherOrdering = false;
  for (const Instruction &I : make_filter_range(instructions(Entry), synchronizes)) {
    if (isBarrier(I))
      AddPairs(Before[&I], After[&I]);
    else
      HasOtherOrdering = true;
    if (isBarrier(I) || releases(orderOf(I)))
      Released |= Before[&I];
    if (isBarrier(I) || acquires(orderOf(I)))
      Acquired |= After[&I];
  }
  if (HasOtherOrdering)
    AddPairs(Released, Acquired);
  return Pairs;
}

DenseSet<const Instruction *>
BufferOrder::barriersFor(const DenseSet<const Value *> &Buffers) const {
  DenseSet<const Instruction *> Barriers;
  if (Buffers.empty())
    return Barriers;
  // A barrier also passes on to the workgroup what one invocation has acquired.
  SetVector<Instruction *> Pending;
  for (Instruction &I : instructions(Entry))
    if ((Buffers.contains(bufferAccessedBy(I)) && !SettledLoads.contains(&I)) ||
        (synchronizes(I) && !isBarrier(I)))
      Pending.insert(&I);
  for (size_t Next = 0; Next < Pending.size(); ++Next) {
    Instruction *I = Pending[Next];
    if (isBarrier(*I))
      Barriers.insert(I);
    if (I->isTerminator())
      for (BasicBlock *After : successors(I))
        Pending.insert(&After->front());
    else if (builtinOf(I) != Builtin::Barrier)
      Pending.insert(I->getNextNode());
  }
  return Barriers;
}

} // namespace vkkc
