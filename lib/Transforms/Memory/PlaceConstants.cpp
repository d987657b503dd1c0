#include "vkkc/Transforms/Memory.h"

#include "vkkc/IR/Memory.h"

#include <llvm/Analysis/ConstantFolding.h>

using namespace llvm;

namespace vkkc {
namespace {

constexpr uint64_t MaxBytesInModule = 256;

bool mayReadSignalingNan(GlobalVariable &Table, const Access &Each) {
  Type *Lane = Each.type()->getScalarType();
  if (!Lane->isFloatingPointTy())
    return false;
  const DataLayout &Layout = Table.getDataLayout();
  uint64_t Step = std::min<uint64_t>(Each.alignment().value(), Layout.getTypeStoreSize(Lane));
  for (uint64_t Offset = 0; Offset < rootBytes(&Table, Layout); Offset += Step) {
    auto *Read = dyn_cast_or_null<ConstantFP>(
        ConstantFoldLoadFromConst(Table.getInitializer(), Lane, APInt(64, Offset), Layout));
    if (Read && Read->getValue().isSignaling())
      return true;
  }
  return false;
}

bool belongsInBuffer(GlobalVariable &Table, ArrayRef<Access> Accesses,
                     const WorkaroundSet &Workarounds) {
  return rootBytes(&Table, Table.getDataLayout()) > MaxBytesInModule ||
         (Workarounds.contains(Workaround::PlaceSignalingNans) &&
          any_of(Accesses, [&](const Access &Each) { return mayReadSignalingNan(Table, Each); }));
}

void appendBytes(std::string &Bytes, GlobalVariable &Table) {
  const DataLayout &Layout = Table.getDataLayout();
  Type *Word = Type::getInt32Ty(Table.getContext());
  for (uint64_t Offset = 0; Offset < alignTo(rootBytes(&Table, Layout), Address::MaxScale);
       Offset += 4) {
    // Padding reads as undefined.
    auto *Read = dyn_cast_or_null<ConstantInt>(
        ConstantFoldLoadFromConst(Table.getInitializer(), Word, APInt(64, Offset), Layout));
    for (unsigned Byte = 0; Byte < 4; ++Byte)
      Bytes.push_back(Read ? char(Read->getZExtValue() >> 8 * Byte) : '\0');
  }
}

} // namespace

void placeConstants(Function &Entry, PassContext &Context) {
  std::string &Bytes = Context.Constants;
  for (auto &[Root, Accesses] : accessesByRoot(Entry)) {
    if (rootKind(Root) != RootKind::Constant ||
        !belongsInBuffer(*cast<GlobalVariable>(Root), Accesses, Context.Options.Workarounds))
      continue;
    auto Start = int64_t(Bytes.size());
    appendBytes(Bytes, *cast<GlobalVariable>(Root));
    for (const Access &Each : Accesses) {
      IRBuilder<> B(Each.I);
      Address At = Each.address();
      Address Moved = serviceAddress(B, Expression::Op::ConstantsOffset);
      if (At.Units)
        Moved = {Moved.Root, B.CreateAdd(Moved.index(B, At.Scale), At.Units), At.Scale, 0};
      Each.setPointer(Moved.plus(Start + At.Offset).emit(B));
    }
  }
}

} // namespace vkkc
