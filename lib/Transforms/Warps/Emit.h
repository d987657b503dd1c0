// The small pieces of IR that the passes for warps share.
#pragma once

#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

namespace vkkc::warps {

inline bool isBarrier(const llvm::Instruction &I) { return builtinOf(&I) == Builtin::Barrier; }
inline bool isWarpOperation(const llvm::Instruction &I) { return isCollective(I) && !isBarrier(I); }

inline Expression localSize(unsigned Axis) {
  return Expression::fact(Expression::Op::LocalSize, Axis);
}
inline Expression workgroupInvocations() { return localSize(0) * localSize(1) * localSize(2); }

inline llvm::Instruction *startOf(llvm::Function &Entry) {
  hoistVariables(Entry);
  return &*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
}

inline llvm::Value *emitInput(llvm::IRBuilderBase &B, codes::id_kind Kind, unsigned Axis = 0) {
  return emitBuiltin(B, Builtin::Input, B.getInt32Ty(),
                     {B.getInt32(unsigned(Kind)), B.getInt32(Axis)});
}

inline llvm::Value *emitPipelineValue(llvm::IRBuilderBase &B, const Expression &Number) {
  return emitHostValue(B, Number, Builtin::PipelineValue);
}

inline llvm::CallInst *emitBarrier(llvm::IRBuilderBase &B) {
  return emitBuiltin(B, Builtin::Barrier, B.getVoidTy(), {});
}

inline llvm::Value *emitLowestBit(llvm::IRBuilderBase &B, llvm::Value *Lanes) {
  return B.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, Lanes, B.getFalse());
}

/// Any, all or elect, from a function that gives a warp's ballot.
inline llvm::Value *emitVote(llvm::IRBuilderBase &B, const llvm::CallInst &Vote, llvm::Value *Lane,
                             llvm::function_ref<llvm::Value *(llvm::Value *)> Ballot) {
  llvm::Value *Holds = Vote.getArgOperand(1);
  switch (constantOperand<codes::vote_kind>(Vote, 0)) {
  case codes::vote_kind::any: return B.CreateIsNotNull(Ballot(Holds));
  case codes::vote_kind::all: return B.CreateIsNull(Ballot(B.CreateNot(Holds)));
  default: return B.CreateICmpEQ(emitLowestBit(B, Ballot(B.getTrue())), Lane);
  }
}

inline llvm::Value *createSharedWords(llvm::Function &Entry, unsigned Count, llvm::StringRef Name) {
  llvm::Type *Word = llvm::Type::getInt32Ty(Entry.getContext());
  llvm::Value *Root = createSharedArray(*Entry.getParent(), llvm::ArrayType::get(Word, Count),
                                        llvm::Align(4), Name);
  setStaysInBounds(Root);
  return Root;
}

inline llvm::Value *emitWordAddress(llvm::IRBuilderBase &B, llvm::Value *Root, llvm::Value *Index) {
  return Address{Root, Index, 4}.emit(B);
}

/// A store that several invocations may make at once.
inline void emitCommonStore(llvm::IRBuilderBase &B, llvm::Value *Root, llvm::Value *Index,
                            llvm::Value *Word) {
  emitAtomic(B, emitWordAddress(B, Root, Index), codes::operation::store, codes::scope::workgroup,
             Word);
}

/// Counts from 0 how often the workgroup has done something together.
class Counter {
public:
  explicit Counter(llvm::Function &Entry)
      : Variable(createVariable(Entry, llvm::Type::getInt32Ty(Entry.getContext()))) {
    llvm::IRBuilder<> B(startOf(Entry));
    B.CreateStore(B.getInt32(0), Variable);
  }

  /// Returns the new count.
  llvm::Value *advance(llvm::IRBuilderBase &B) const {
    llvm::Value *Count = B.CreateAdd(B.CreateLoad(B.getInt32Ty(), Variable), B.getInt32(1));
    B.CreateStore(Count, Variable);
    return Count;
  }

  llvm::AllocaInst *variable() const { return Variable; }

private:
  llvm::AllocaInst *Variable;
};

} // namespace vkkc::warps
