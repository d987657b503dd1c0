#include "Vulkan/OrderedBuffers.h"

#include "MemoryOrder.h"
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

bool synchronizes(const Instruction &I) {
  return isBarrier(I) || orderOf(I) != codes::order::relaxed;
}

/// No invocation reads what another leaves in the service buffer, so that is left out.
void addAccess(Instruction &I, AccessSet &Accesses) {
  std::optional<Access> Found = Access::of(I);
  if (!Found)
    return;
  const auto *Root =
      dyn_cast<llvm::Argument>(cast<GetElementPtrInst>(Found->pointer())->getPointerOperand());
  if (Root && Root != serviceBuffer(*I.getFunction()))
    Accesses.set(2 * Root->getArgNo() + (Found->Writes ? 1 : 0));
}

/// For each instruction that synchronizes, its own access and those on the paths that lead to it.
/// InOrder and Earlier say which way paths run.
AccessSets accessesUpTo(Function &Entry, auto InOrder, auto Earlier) {
  AccessSets Result;
  DenseMap<const BasicBlock *, AccessSet> AtEnd;
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (BasicBlock &Block : InOrder(Entry)) {
      AccessSet Accesses(2 * Entry.arg_size());
      for (const BasicBlock *Neighbour : Earlier(Block))
        Accesses |= AtEnd[Neighbour];
      for (Instruction &I : InOrder(Block)) {
        addAccess(I, Accesses);
        if (synchronizes(I))
          Result[&I] = Accesses;
      }
      Changed |= std::exchange(AtEnd[&Block], Accesses) != Accesses;
    }
  }
  return Result;
}

} // namespace

SetVector<BufferPair> findOrderedBuffers(Function &Entry) {
  SetVector<BufferPair> Pairs;
  if (none_of(instructions(Entry), synchronizes))
    return Pairs;
  AccessSets Before = accessesUpTo(
      Entry, [](auto &Items) { return make_range(Items.begin(), Items.end()); },
      [](BasicBlock &Block) { return predecessors(&Block); });
  AccessSets After = accessesUpTo(
      Entry, [](auto &Items) { return reverse(Items); },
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

} // namespace vkkc
