// An address is a sum of terms. A constant, a counter, an id or a multiple of an odd size tells
// which alignment it keeps. A term of which nothing is known is believed, since a cast such as
// `(vec<float, 4>*)(row + start)` is how programs ask for wide accesses.

#include "vkkc/Transforms/Memory.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Memory.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace vkkc {
namespace {

bool differsBetweenNeighbours(Value *V) {
  if (builtinOf(V) != Builtin::Input)
    return false;
  using enum codes::id_kind;
  return is_contained({global_id, local_id, subgroup_lane},
                      constantOperand<codes::id_kind>(*cast<CallInst>(V), 0));
}

Align visibleAlignment(Value *Pointer, Align Promised, const DataLayout &Layout) {
  Align Kept = Promised;
  SmallVector<std::pair<Value *, uint64_t>> Work;
  DenseSet<std::pair<Value *, uint64_t>> Seen;
  auto Add = [&](Value *Term, uint64_t Factor) {
    if (isAligned(Kept, Factor))
      return;
    if (auto *Number = dyn_cast<ConstantInt>(Term); Number && Number->getBitWidth() <= 64)
      Kept = commonAlignment(Kept, Factor * Number->getSExtValue());
    else if (!isPowerOf2_64(Factor) && !isPowerOf2_64(-Factor))
      Kept = commonAlignment(Kept, Factor);
    else if (Seen.insert({Term, Factor}).second)
      Work.emplace_back(Term, Factor);
  };

  Add(Pointer, 1);
  while (!Work.empty()) {
    auto [Term, Factor] = Work.pop_back_val();
    Value *Left = nullptr;
    Value *Right = nullptr;
    uint64_t Amount = 0;
    if (auto *Step = dyn_cast<GEPOperator>(Term)) {
      MapVector<Value *, APInt> Variables;
      APInt Constant(64, 0);
      Step->collectOffset(Layout, 64, Variables, Constant);
      Kept = commonAlignment(Kept, Constant.getZExtValue());
      for (auto &[Index, Stride] : Variables)
        Add(Index, Stride.getZExtValue());
      Add(Step->getPointerOperand(), 1);
    } else if (auto *Phi = dyn_cast<PHINode>(Term)) {
      for (Value *Choice : Phi->incoming_values())
        Add(Choice, Factor);
    } else if (match(Term, m_AddLike(m_Value(Left), m_Value(Right))) ||
               match(Term, m_Sub(m_Value(Left), m_Value(Right))) ||
               match(Term, m_Select(m_Value(), m_Value(Left), m_Value(Right)))) {
      Add(Left, Factor);
      Add(Right, Factor);
    } else if (match(Term, m_c_Mul(m_Value(Left), m_ConstantInt(Amount)))) {
      Add(Left, Factor * Amount);
    } else if (match(Term, m_Shl(m_Value(Left), m_ConstantInt(Amount))) && Amount < 64) {
      Add(Left, Factor << Amount);
    } else if (isa<ZExtInst, SExtInst, TruncInst, FreezeInst>(Term)) {
      Add(cast<Instruction>(Term)->getOperand(0), Factor);
    } else if (differsBetweenNeighbours(Term)) {
      Kept = commonAlignment(Kept, Factor);
    }
  }
  return Kept;
}

} // namespace

void noticeMisalignment(Function &Entry, const PassContext &Context) {
  for (const Access &Each : accessesOf(Entry)) {
    if (!Each.isPlain())
      continue;
    Align Promised = std::min(getLoadStoreAlignment(Each.I), Align(Address::MaxScale));
    Align Visible = visibleAlignment(Each.pointer(), Promised, Entry.getDataLayout());
    // An array kernel's wide accesses rest on conditions that the host tests.
    if (Visible == Promised ||
        (Context.Description.Is == Kernel::Kind::Array && Visible >= Each.bytes()))
      continue;
    if (auto *Load = dyn_cast<LoadInst>(Each.I))
      Load->setAlignment(Visible);
    else
      cast<StoreInst>(Each.I)->setAlignment(Visible);
  }
}

} // namespace vkkc
