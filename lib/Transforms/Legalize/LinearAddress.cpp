#include "Legalize/LinearAddress.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace vkkc {
namespace {

using Term = LinearAddress::Term;
using Widened = LinearAddress::Widened;

constexpr unsigned MaxParts = 48;

/// Whether widening the result is the same as widening the operands.
bool widensExactly(const Term &Each) {
  const auto *Operation = dyn_cast<OverflowingBinaryOperator>(Each.Part);
  if (Each.How == Widened::No || match(Each.Part, m_DisjointOr(m_Value(), m_Value())))
    return true;
  return Operation && (Each.How == Widened::WithSign ? Operation->hasNoSignedWrap()
                                                     : Operation->hasNoUnsignedWrap());
}

uint64_t widen(const APInt &Number, Widened How) {
  return How == Widened::WithZeros ? Number.getZExtValue() : Number.getSExtValue();
}

/// False if it has no parts.
bool takeApart(const Term &Each, SmallVectorImpl<Term> &Parts) {
  auto [Whole, How, Factor] = Each;
  Value *Left = nullptr, *Right = nullptr;
  const APInt *Number = nullptr;
  if (How == Widened::No && match(Whole, m_ZExtOrSExt(m_Value(Left))))
    Parts.push_back({Left,
                     isa<SExtInst>(Whole) || match(Whole, m_NNegZExt(m_Value()))
                         ? Widened::WithSign
                         : Widened::WithZeros,
                     Factor});
  else if (!widensExactly(Each))
    return false;
  else if (match(Whole, m_AddLike(m_Value(Left), m_Value(Right))))
    Parts.append({{Left, How, Factor}, {Right, How, Factor}});
  else if (match(Whole, m_Sub(m_Value(Left), m_Value(Right))))
    Parts.append({{Left, How, Factor}, {Right, How, -Factor}});
  else if (match(Whole, m_Mul(m_Value(Left), m_APInt(Number))))
    Parts.push_back({Left, How, Factor * widen(*Number, How)});
  else if (match(Whole, m_Shl(m_Value(Left), m_APInt(Number))) && Number->ult(31))
    Parts.push_back({Left, How, Factor << Number->getZExtValue()});
  else
    return false;
  return true;
}

} // namespace

LinearAddress::LinearAddress(const Address &At) : Root(At.Root), Offset(At.Offset) {
  if (!At.Units)
    return;
  // In units, since those are what wraps round.
  uint64_t Constant = 0;
  SmallVector<Term> Parts{{At.Units, Widened::No, 1}};
  for (unsigned Taken = 0; !Parts.empty(); ++Taken) {
    Term Next = Parts.pop_back_val();
    if (const APInt *Number = nullptr; match(Next.Part, m_APInt(Number)))
      Constant += Next.Factor * widen(*Number, Next.How);
    else if (Taken >= MaxParts || !takeApart(Next, Parts))
      Terms.push_back({Next.Part, Next.How, Next.Factor * At.Scale});
  }
  sort(Terms);
  Offset += int64_t(uint64_t(SignExtend64(Constant, At.Units->getType()->getIntegerBitWidth())) *
                    At.Scale);
}

} // namespace vkkc
