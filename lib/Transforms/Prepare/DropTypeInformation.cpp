#include "vkkc/Transforms/Prepare.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace vkkc {
namespace {

/// As `typeid(*pointer)` does: the information is in the slot before the first function.
bool readsTypeSlot(const Instruction &I) {
  const auto *Slot = dyn_cast<GetElementPtrInst>(&I);
  return Slot && Slot->getSourceElementType()->isPointerTy() && Slot->getNumIndices() == 1 &&
         PatternMatch::match(Slot->getOperand(1), PatternMatch::m_AllOnes()) &&
         Slot->getPointerOperand()->getName().starts_with("vtable");
}

Constant *without(Constant *Held, StringRef Prefix) {
  if (Held->stripInBoundsOffsets()->getName().starts_with(Prefix))
    return Constant::getNullValue(Held->getType());
  if (!isa<ConstantArray, ConstantStruct>(Held))
    return Held;
  auto Parts = map_to_vector(Held->operands(),
                             [&](Value *Part) { return without(cast<Constant>(Part), Prefix); });
  if (auto *Struct = dyn_cast<StructType>(Held->getType()))
    return ConstantStruct::get(Struct, Parts);
  return ConstantArray::get(cast<ArrayType>(Held->getType()), Parts);
}

} // namespace

void dropTypeInformation(Module &M) {
  std::optional<bool> IsRead;
  for (GlobalVariable &Table : M.globals()) {
    if (Table.isDeclaration())
      continue;
    // The classes of the information itself are in the host's C++ library.
    if (Table.getName().starts_with("_ZTI"))
      Table.setInitializer(without(Table.getInitializer(), "_ZTVN10__cxxabiv1"));
    if (!Table.getName().starts_with("_ZTV") && !Table.getName().starts_with("_ZTC"))
      continue;
    if (!IsRead)
      IsRead = any_of(M, [](const Function &F) { return any_of(instructions(F), readsTypeSlot); });
    if (!*IsRead)
      Table.setInitializer(without(Table.getInitializer(), "_ZTI"));
  }
}

} // namespace vkkc
