#include "Memory/PointerRoots.h"

#include "Memory/ExcludedKinds.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace vkkc {
namespace {

int64_t wrappingProduct(int64_t A, int64_t B) { return int64_t(uint64_t(A) * uint64_t(B)); }

/// Moves the constant parts of an index into the stride and the constant.
void addTerm(LinearOffset &Sum, LinearOffset::Term Term, bool Wraps) {
  Value *Inner = nullptr;
  const APInt *Amount = nullptr;
  for (;; Term.Index = Inner) {
    unsigned Bits = Term.Index->getType()->getIntegerBitWidth();
    auto *Operation = dyn_cast<OverflowingBinaryOperator>(Term.Index);
    bool IsExact = Bits == 64 || match(Term.Index, m_DisjointOr(m_Value(), m_Value())) ||
                   (Operation && (Term.IsSigned ? Operation->hasNoSignedWrap()
                                                : Operation->hasNoUnsignedWrap()));
    auto Widened = [&] {
      return Term.IsSigned ? Amount->getSExtValue() : int64_t(Amount->getZExtValue());
    };
    if (Bits > 64)
      break;
    if (Bits == 64 && match(Term.Index, m_ZExtOrSExt(m_Value(Inner))))
      Term.IsSigned = isa<SExtInst>(Term.Index);
    else if ((IsExact || (Wraps && Bits == 32)) &&
             match(Term.Index, m_AddLike(m_Value(Inner), m_APInt(Amount))))
      Sum.Constant += wrappingProduct(Wraps ? Amount->getSExtValue() : Widened(), Term.Stride);
    else if (IsExact && match(Term.Index, m_Mul(m_Value(Inner), m_APInt(Amount))))
      Term.Stride = wrappingProduct(Term.Stride, Widened());
    else if (IsExact && match(Term.Index, m_Shl(m_Value(Inner), m_APInt(Amount))) &&
             Amount->ult(32))
      Term.Stride = wrappingProduct(Term.Stride, int64_t(1) << Amount->getZExtValue());
    else
      break;
    // A sum that may have wrapped says nothing of whether its operand did.
    if (!IsExact) {
      Term.Index = Inner;
      break;
    }
  }
  Sum.Terms.push_back(Term);
}

/// The other operand, if all that U does with a pointer's integer value is subtract another's.
Value *otherSideOfDifference(User *U, Value *Integer) {
  Value *Left = nullptr;
  Value *Right = nullptr;
  if (!match(U, m_Sub(m_PtrToInt(m_Value(Left)), m_PtrToInt(m_Value(Right)))))
    return nullptr;
  return U->getOperand(0) == Integer ? Right : Left;
}

} // namespace

LinearOffset LinearOffset::of(const GEPOperator &Step, const DataLayout &Layout, bool Wraps) {
  MapVector<Value *, APInt> Variables;
  APInt Constant(64, 0);
  Step.collectOffset(Layout, 64, Variables, Constant);
  LinearOffset Sum;
  Sum.Constant = Constant.getSExtValue();
  for (auto &[Index, Stride] : Variables)
    addTerm(Sum, {Index, true, Stride.getSExtValue()}, Wraps);
  return Sum;
}

PointerRoots::PointerRoots(Function &Entry, bool OffsetsWrap)
    : Layout(Entry.getDataLayout()), OffsetsWrap(OffsetsWrap) {
  for (llvm::Argument &Buffer : Entry.args())
    Roots.insert(&Buffer);
  for (AllocaInst *Variable : snapshot<AllocaInst>(Entry))
    Roots.insert(Variable);
  forEachGlobal(Entry, [&](GlobalValue &Global, Instruction &) { Roots.insert(&Global); });
  for (auto [Number, Root] : enumerate(Roots))
    Numbers[Root] = Number;
  for (Value *Root : Roots)
    if (auto *Table = dyn_cast<GlobalVariable>(Root); Table && Table->hasInitializer())
      escapeConstant(Table->getInitializer());

  if (hasPhysicalAddresses(*Entry.getParent()))
    Escaped.set(numberOf(bufferWithRole(Entry, BufferRole::AnyDeviceMemory)));

  std::vector<Instruction *> Ordered = snapshotInOrder(Entry);
  while (spreadOnce(Ordered)) {
  }
  noteComparison(Escaped);
}

void PointerRoots::escapeConstant(Constant *Held) {
  if (isa<GlobalValue>(Held))
    Escaped.set(numberOf(Held));
  else
    for (Value *Part : Held->operands())
      escapeConstant(cast<Constant>(Part));
}

void PointerRoots::noteComparison(const Set &Compared) {
  unsigned Buffers = 0;
  for (unsigned Root : Compared)
    Buffers += isa<llvm::Argument>(Roots[Root]) && !isDeviceMemory(Roots[Root]) ? 1 : 0;
  ComparesBuffers |= Buffers > 1;
}

PointerRoots::Facts PointerRoots::factsOf(Value *Pointer) const {
  if (auto Number = Numbers.find(Pointer); Number != Numbers.end()) {
    Facts Itself{{}, Address::MaxScale};
    Itself.Roots.set(Number->second);
    Itself.Direct = Itself.Roots;
    return Itself;
  }
  if (isa<ConstantExpr>(Pointer))
    return derive(Pointer);
  auto Found = Known.find(Pointer);
  return Found == Known.end() ? Facts{{}, Address::MaxScale} : Found->second;
}

PointerRoots::Set PointerRoots::rootsOf(const Access &Each) const {
  Facts Through = factsOf(Each.pointer());
  Set Kept = Through.Direct;
  for (unsigned Number : Through.Roots)
    if (!excludesKindOf(*Each.I, Roots[Number]))
      Kept.set(Number);
  return Kept.empty() ? Through.Roots : Kept;
}

PointerRoots::Facts PointerRoots::derive(Value *Pointer) const {
  if (auto *Step = dyn_cast<GEPOperator>(Pointer)) {
    Facts Result = factsOf(Step->getPointerOperand());
    LinearOffset Added = LinearOffset::of(*Step, Layout, OffsetsWrap);
    Result.Granule = MinAlign(Result.Granule, Added.Constant);
    for (const LinearOffset::Term &Term : Added.Terms)
      Result.Granule = MinAlign(Result.Granule, Term.Stride);
    return Result;
  }
  if (!isa<PHINode, SelectInst, FreezeInst, AddrSpaceCastOperator>(Pointer))
    return {Escaped, 1};
  Facts Result{{}, Address::MaxScale};
  for (Value *Choice : cast<User>(Pointer)->operands()) {
    if (!Choice->getType()->isPointerTy())
      continue;
    Facts Chosen = factsOf(Choice);
    Result.Roots |= Chosen.Roots;
    Result.Direct |= Chosen.Direct;
    Result.Granule = std::min(Result.Granule, Chosen.Granule);
  }
  return Result;
}

bool PointerRoots::spreadOnce(ArrayRef<Instruction *> Ordered) {
  bool Changed = false;
  for (Instruction *I : Ordered) {
    if (I->getType()->isPointerTy() && !isa<AllocaInst>(I)) {
      Facts Now = derive(I);
      auto [Before, IsNew] = Known.try_emplace(I, Now);
      Changed |= IsNew || Before->second != Now;
      Before->second = Now;
    }
    if (I->getNumOperands() == 0 || !I->getOperand(0)->getType()->isPointerTy())
      continue;
    Set Operand = rootsOf(I->getOperand(0));
    if (isa<ICmpInst>(I))
      noteComparison(Operand | rootsOf(I->getOperand(1)));
    if (isa<StoreInst>(I))
      Changed |= Escaped |= Operand;
    if (!isa<PtrToIntInst>(I))
      continue;
    for (User *U : I->users()) {
      if (Value *Other = otherSideOfDifference(U, I))
        noteComparison(Operand | rootsOf(Other));
      else
        Changed |= Escaped |= Operand;
    }
  }
  return Changed;
}

} // namespace vkkc
