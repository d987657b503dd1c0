#include "Arrays/Plan/Scratch.h"

#include "vkkc/IR/Memory.h"

using namespace llvm;

namespace vkkc::arrays {

Value *scratchAddress(IRBuilderBase &B, Value *Units) {
  return B.CreateGEP(ArrayType::get(B.getInt8Ty(), ScratchUnit),
                     bufferWithRole(*B.GetInsertBlock()->getParent(), BufferRole::Scratch), Units);
}

Expression Scratch::end() const {
  Expression End = FixedUnits;
  for (const auto &[Units, Copies] : SizedRegions)
    End = End + Units * Copies;
  return End;
}

Expression Scratch::allocate(const Expression &Bytes) {
  Expression Start = end();
  Expression Units = ceilDiv(Bytes, ScratchUnit);
  auto Same = find_if(SizedRegions, [&](const auto &Region) { return Region.first == Units; });
  if (Units.constant())
    FixedUnits += Units.Number;
  else if (Same != SizedRegions.end())
    ++Same->second;
  else
    SizedRegions.emplace_back(Units, 1);
  return Start;
}

const Node *Scratch::array(const Node &Like, const Expression &Start, const Values &Extents) {
  Node Element = Like;
  Element.Alignment = std::min(Like.Alignment, ScratchUnit);
  Values Strides(Extents.size());
  Expression Stride = Element.Bytes / Element.Alignment;
  for (size_t Axis = Extents.size(); Axis-- > 0;) {
    Strides[Axis] = Host.emit(Stride);
    Stride = Stride * *Host.of(Extents[Axis]);
  }
  Value *Units = Host.emit(Start);
  Value *&First = Addresses[Units];
  if (!First) {
    IRBuilder<> B(isa<Instruction>(Units) ? cast<Instruction>(Units)->getNextNode()
                                          : &*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    First = scratchAddress(B, Units);
  }
  return Nodes.load(Element, First, Strides);
}

} // namespace vkkc::arrays
