#include "vkkc/Transforms/Legalize.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Vulkan counts a matrix's stride in elements of the array that holds it.
void rescaleStride(IRBuilderBase &B, CallInst &Call, unsigned ElementBytes) {
  unsigned Component = componentBytes(matrixTypeOperand(Call, 1).component);
  if (ElementBytes > Component)
    Call.setArgOperand(2, B.CreateLShr(Call.getArgOperand(2), Log2_32(ElementBytes / Component)));
}

/// The addresses that give an access its element, and its lane in that. They are kept apart where
/// the sum shows which is which, since a driver does not undo `(4 * element + lane) / 4`.
std::pair<Address, Address> elementAndLane(const Address &At, unsigned ElementBytes) {
  if (At.Scale >= ElementBytes)
    return {At, {nullptr, nullptr, At.Scale, At.Offset}};
  auto *Sum = dyn_cast_or_null<BinaryOperator>(At.Units);
  if (!Sum || Sum->getOpcode() != Instruction::Add || At.Offset % ElementBytes != 0)
    return {At, At};
  unsigned LaneBits = Log2_32(ElementBytes / At.Scale);
  for (unsigned Side : {0, 1}) {
    Value *Element = Sum->getOperand(Side), *Lane = Sum->getOperand(1 - Side);
    if (computeKnownBits(Element, Sum->getDataLayout()).countMinTrailingZeros() >= LaneBits &&
        computeKnownBits(Lane, Sum->getDataLayout()).countMaxActiveBits() <= LaneBits)
      return {{At.Root, Element, At.Scale, At.Offset}, {nullptr, Lane, At.Scale, 0}};
  }
  return {At, At};
}

/// The word whose low bits a narrow value is.
Value *widened(Value *Narrow) {
  if (auto *Known = dyn_cast<Constant>(Narrow))
    return ConstantInt::get(Type::getInt32Ty(Narrow->getContext()),
                            isa<ConstantInt>(Known) ? cast<ConstantInt>(Known)->getZExtValue() : 0);
  IRBuilder<> B(cast<Instruction>(Narrow)->getNextNode());
  if (auto *Cut = dyn_cast<TruncInst>(Narrow))
    return B.CreateAnd(Cut->getOperand(0),
                       Cut->getType()->getIntegerBitWidth() == 8 ? 0xFF : 0xFFFF);
  return B.CreateZExt(Narrow, B.getInt32Ty());
}

/// Storage features allow a narrow value only right beside its access, and never as a constant.
void keepNarrowValuesAtAccesses(Function &Entry) {
  for (Instruction *I : snapshot(Entry)) {
    if (!isa<StoreInst, ZExtInst, SExtInst>(I) || !isNarrow(I->getOperand(0)->getType()) ||
        I->getPrevNode() == I->getOperand(0))
      continue;
    if (auto *Load = dyn_cast<LoadInst>(I->getOperand(0)); Load && isa<SExtInst>(I)) {
      I->moveAfter(Load);
      continue;
    }
    Value *Word = widened(I->getOperand(0));
    IRBuilder<> B(I);
    unsigned Spare = 32 - I->getOperand(0)->getType()->getIntegerBitWidth();
    if (isa<StoreInst>(I))
      I->setOperand(0, new TruncInst(Word, I->getOperand(0)->getType(), "", I));
    else
      replaceAndErase(I, isa<SExtInst>(I) ? B.CreateAShr(B.CreateShl(Word, Spare), Spare) : Word);
  }
}

} // namespace

void indexAccesses(Function &Entry) {
  keepNarrowValuesAtAccesses(Entry);
  const DataLayout &Layout = Entry.getDataLayout();
  for (const Access &Each : accessesOf(Entry)) {
    IRBuilder<> B(Each.I);
    Address At = Each.address();
    Type *Array =
        rootKind(At.Root) == RootKind::Buffer ? ArrayType::get(Each.type(), 0) : rootType(At.Root);
    Type *Element = Array->getArrayElementType();
    unsigned ElementBytes = Layout.getTypeStoreSize(Element);
    auto [Whole, Within] = elementAndLane(At, ElementBytes);
    SmallVector<Value *, 3> Indices{B.getInt32(0), Whole.index(B, ElementBytes)};
    if (Each.isMatrix()) {
      rescaleStride(B, cast<CallInst>(*Each.I), ElementBytes);
    } else if (Each.type() != Element) {
      Indices.push_back(
          B.CreateAnd(Within.index(B, Each.bytes()), ElementBytes / Each.bytes() - 1));
    }
    if (isDeviceMemory(At.Root)) {
      Array = ArrayType::get(B.getInt8Ty(), 0);
      Indices[1] = At.index(B, 1, B.getInt64Ty());
    }
    // Made directly, since the builder would fold one on a global into a constant.
    Each.setPointer(B.Insert(GetElementPtrInst::Create(Array, At.Root, Indices)));
  }
  removeDeadCode(Entry);
}

} // namespace vkkc
