// What the emitters of products write their code with.
#pragma once

#include "Arrays/Emit/Elements.h"
#include "Arrays/Products/Product.h"

namespace vkkc::arrays {

/// An unsigned integer in the code, with C++'s operators. A word that meets an index is widened.
class Int {
public:
  Int(llvm::IRBuilderBase &B, llvm::Value *Bits) : B(&B), Bits(Bits) {}

  llvm::Value *operator*() const { return Bits; }
  Int word() const { return {*B, B->CreateTrunc(Bits, B->getInt32Ty())}; }

#define VKKC_INT_OPERATOR(Result, Name, Code)                                                      \
  Result Name(Int Other) const {                                                                   \
    auto [X, Y] = widened(Other);                                                                  \
    return Code;                                                                                   \
  }                                                                                                \
  Result Name(std::uint64_t Other) const { return Name(like(Other)); }
  VKKC_INT_OPERATOR(Int, operator+, Int(*B, B->CreateAdd(X, Y)))
  VKKC_INT_OPERATOR(Int, operator-, Int(*B, B->CreateSub(X, Y)))
  VKKC_INT_OPERATOR(Int, operator*, Int(*B, B->CreateMul(X, Y)))
  VKKC_INT_OPERATOR(Int, operator/, Int(*B, B->CreateUDiv(X, Y)))
  VKKC_INT_OPERATOR(Int, operator%, Int(*B, B->CreateURem(X, Y)))
  VKKC_INT_OPERATOR(Int, atMost, Int(*B, B->CreateBinaryIntrinsic(llvm::Intrinsic::umin, X, Y)))
  VKKC_INT_OPERATOR(Int, atLeast, Int(*B, B->CreateBinaryIntrinsic(llvm::Intrinsic::umax, X, Y)))
  VKKC_INT_OPERATOR(llvm::Value *, operator<, B->CreateICmpULT(X, Y))
  VKKC_INT_OPERATOR(llvm::Value *, operator<=, B->CreateICmpULE(X, Y))
  VKKC_INT_OPERATOR(llvm::Value *, operator>, B->CreateICmpUGT(X, Y))
  VKKC_INT_OPERATOR(llvm::Value *, equals, B->CreateICmpEQ(X, Y))
#undef VKKC_INT_OPERATOR

  friend Int choose(llvm::Value *Condition, Int IfTrue, Int IfFalse) {
    auto [X, Y] = IfTrue.widened(IfFalse);
    return {*IfTrue.B, selectWords(*IfTrue.B, Condition, X, Y).front()};
  }

private:
  Int like(std::uint64_t Number) const {
    return {*B, llvm::ConstantInt::get(Bits->getType(), Number)};
  }
  std::pair<llvm::Value *, llvm::Value *> widened(Int Other) const;

  llvm::IRBuilderBase *B;
  llvm::Value *Bits;
};

enum class Unrolling : std::uint8_t { ByDriver, Never };

class Coder {
public:
  Coder(llvm::IRBuilderBase &B, StepFunction &Step, HostTranslator &Host)
      : B(B), Host(Host), Step(Step) {}

  Int number(unsigned Known) const { return {B, B.getInt32(Known)}; }
  Int index(const Expression &Number) const;
  /// What depends on these the driver folds, since each pipeline is built for them. So one module
  /// serves many shapes: it has the code of the largest, of which the driver drops what is unused.
  Int fixed(const Expression &Number) const;
  llvm::Value *test(const Expression &Condition) const;
  Int id(vkk::builtin::id_kind Kind, unsigned Axis = 0) const;
  /// The quotient and the remainder of an index.
  std::pair<Int, Int> divide(Int Dividend, const Expression &By) const;

  /// Indices, with those of Group's axes set to its point number Position.
  Values place(Values Indices, const AxisGroup &Group, Int Position) const;
  Elements elementsAt(Values Indices) const { return {B, Step, Host, {std::move(Indices)}}; }
  /// The words of each in turn.
  Values wordsAt(llvm::ArrayRef<Worded> Nodes, const Values &Indices) const;

  /// Count is at least 1. The driver can unroll the loop only if that is fixed.
  void repeat(Int Count, Unrolling How, llvm::function_ref<void(Int)> Body) const;
  /// `for (I = Start; I < End; I += Stride)`.
  void walk(Int Start, Int End, Int Stride, llvm::function_ref<void(Int)> Body) const;
  void barrier() const;
  /// Bytes may differ between pipelines.
  llvm::Value *sharedMemory(const Expression &Bytes, llvm::StringRef Name) const;
  /// Count times Bytes further on.
  llvm::Value *advance(llvm::Value *Pointer, Int Count, unsigned Bytes) const;

  llvm::IRBuilderBase &B;
  HostTranslator &Host;

private:
  StepFunction &Step;
};

} // namespace vkkc::arrays
