#include "vkkc/Transforms/PlaceConstants.h"

#include "vkkc/IR/Memory.h"

#include <llvm/Analysis/ConstantFolding.h>

using namespace llvm;

namespace vkkc {
namespace {

constexpr uint64_t MaxBytesInModule = 256;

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

std::string placeConstants(Function &Entry) {
  std::string Bytes;
  for (auto &[Root, Accesses] : accessesByRoot(Entry)) {
    if (rootKind(Root) != RootKind::Constant ||
        rootBytes(Root, Entry.getDataLayout()) <= MaxBytesInModule)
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
  return Bytes;
}

} // namespace vkkc
