#include "vkkc/IR/ConstantBytes.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/Constants.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Such as a vector of bools, whose lanes are single bits.
bool hasPackedLanes(Type *Ty) { return Ty->isVectorTy() && Ty->getScalarSizeInBits() % 8 != 0; }

struct NumberWriter {
  void write(Constant *Held, uint64_t At) {
    Type *Ty = Held->getType();
    MutableArrayRef<uint8_t> Own = Bytes.slice(At, Layout.getTypeStoreSize(Ty));
    if (auto *Integer = dyn_cast<ConstantInt>(Held)) {
      StoreIntToMemory(Integer->getValue(), Own.data(), Own.size());
    } else if (auto *Real = dyn_cast<ConstantFP>(Held)) {
      StoreIntToMemory(Real->getValue().bitcastToAPInt(), Own.data(), Own.size());
    } else if (auto *Numbers = dyn_cast<ConstantDataSequential>(Held)) {
      copy(Numbers->getRawDataValues(), Own.begin());
    } else if (isa<ConstantData>(Held)) {
      std::ranges::fill(Own, 0);
    } else if (hasPackedLanes(Ty)) {
      Type *Bits = Type::getIntNTy(Ty->getContext(), Layout.getTypeSizeInBits(Ty));
      write(ConstantFoldCastOperand(Instruction::BitCast, Held, Bits, Layout), At);
    } else if (isa<ConstantAggregate>(Held)) {
      writeParts(Held, At);
    } else {
      Addresses.push_back({At, Held});
    }
  }

  void writeParts(Constant *Whole, uint64_t At) {
    auto *Struct = dyn_cast<StructType>(Whole->getType());
    for (const Use &Part : Whole->operands()) {
      unsigned Index = Part.getOperandNo();
      uint64_t Within = Struct ? Layout.getStructLayout(Struct)->getElementOffset(Index)
                               : Index * Layout.getTypeAllocSize(Part->getType());
      write(cast<Constant>(Part), At + Within);
    }
  }

  MutableArrayRef<uint8_t> Bytes;
  const DataLayout &Layout;
  SmallVector<HeldAddress> Addresses = {};
};

} // namespace

SmallVector<HeldAddress> writeNumbers(Constant *Held, MutableArrayRef<uint8_t> Into,
                                      const DataLayout &Layout) {
  NumberWriter Writer{Into, Layout};
  Writer.write(Held, 0);
  return std::move(Writer.Addresses);
}

} // namespace vkkc
