// Elements as plain values, for code that holds dozens of them at once.
#pragma once

#include "Arrays/Graph.h"

#include <llvm/IR/IRBuilder.h>

namespace vkkc::arrays {

/// The elements of a node, as Count values of type Word.
struct Worded {
  const Node *Of = nullptr;
  llvm::Type *Word = nullptr;
  unsigned Count = 0;

  Worded() = default;
  /// Type is the element's, in C++.
  Worded(const Node *Of, llvm::StringRef Type, llvm::LLVMContext &Context);

  unsigned wordBytes() const { return Word->getPrimitiveSizeInBits() / 8; }
  unsigned bytes() const { return Count * wordBytes(); }
  Values read(llvm::IRBuilderBase &B, llvm::Value *Variable) const;
  /// Gives a new variable, as `Elements` has them.
  llvm::Value *write(llvm::IRBuilderBase &B, llvm::ArrayRef<llvm::Value *> Words) const;
};

/// The type of each of their words.
std::vector<llvm::Type *> wordTypesOf(llvm::ArrayRef<Worded> Elements);
unsigned bytesOf(llvm::ArrayRef<Worded> Elements);

/// For a function that gives a struct of words.
Values callForWords(llvm::IRBuilderBase &B, llvm::Function *Callee,
                    llvm::ArrayRef<llvm::Value *> Arguments);
Values selectWords(llvm::IRBuilderBase &B, llvm::Value *Condition,
                   llvm::ArrayRef<llvm::Value *> IfTrue, llvm::ArrayRef<llvm::Value *> IfFalse);

/// A variable that holds some words.
class Register {
public:
  Register(llvm::IRBuilderBase &B, llvm::ArrayRef<llvm::Value *> Initial);

  Values get() const;
  void set(llvm::ArrayRef<llvm::Value *> Words) const;

private:
  llvm::IRBuilderBase *B;
  std::vector<llvm::AllocaInst *> Variables;
};

} // namespace vkkc::arrays
