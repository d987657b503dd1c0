#include "OpenCL/OpenCLFences.h"

#include "MemoryOrder.h"
#include "vkkc/IR/Memory.h"

#include <spirv/unified1/spirv.hpp11>

using namespace llvm;

namespace vkkc {
namespace {

using codes::operation;
using codes::order;

operation operationOf(const CallInst *Atomic) {
  return constantOperand<operation>(*Atomic, AtomicOp);
}

/// Updates that commute, and whose results nothing looks at, give the same in any order.
bool onlyAccumulate(ArrayRef<CallInst *> Atomics) {
  return all_of(Atomics, [&](const CallInst *Atomic) {
    return Atomic->use_empty() && operationOf(Atomic) < operation::load &&
           operationOf(Atomic) == operationOf(Atomics.front());
  });
}

} // namespace

void orderAtomicsByFences(Function &Entry) {
  auto RootOf = [](const CallInst *Atomic) {
    return cast<User>(Atomic->getArgOperand(AtomicPointer))->getOperand(0);
  };
  SmallVector<CallInst *> Atomics = callsOf(Entry, Builtin::Atomic);
  erase_if(Atomics, [&](const CallInst *Atomic) { return RootOf(Atomic) == serviceBuffer(Entry); });
  if (onlyAccumulate(Atomics))
    return;
  for (CallInst *Atomic : Atomics) {
    IRBuilder<> B(Atomic);
    Value *Scope = isSharedArray(RootOf(Atomic)) ? B.getInt32(unsigned(codes::scope::workgroup))
                                                 : Atomic->getArgOperand(AtomicScope);
    auto Fence = [&](order Order) {
      emitBuiltin(B, Builtin::Fence, B.getVoidTy(), {B.getInt32(unsigned(Order)), Scope});
    };
    order Order = orderOf(*Atomic);
    if (releases(Order))
      Fence(Order == order::seq_cst ? Order : order::release);
    B.SetInsertPoint(Atomic->getNextNode());
    if (acquires(Order) && operationOf(Atomic) != operation::store)
      Fence(order::acquire);
  }
}

std::pair<uint32_t, uint32_t> barrierOperandsOf(const CallInst &Fence) {
  using Semantics = spv::MemorySemanticsMask;
  order Order = orderOf(Fence);
  Semantics Mask = releases(Order) ? Semantics::Release : Semantics::Acquire;
  if (acquires(Order) && releases(Order))
    Mask = Order == order::seq_cst ? Semantics::SequentiallyConsistent : Semantics::AcquireRelease;
  bool IsDevice = constantOperand<codes::scope>(Fence, 1) == codes::scope::device;
  return {uint32_t(IsDevice ? spv::Scope::Device : spv::Scope::Workgroup),
          uint32_t(Mask | Semantics::WorkgroupMemory | Semantics::CrossWorkgroupMemory)};
}

} // namespace vkkc
