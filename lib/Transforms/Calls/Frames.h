// The memory of the functions that mergeCalls shares. It is all one private array, so that a
// pointer that may lead to the variables of many callers still has one root. A function that is not
// recursive has fixed places at its start, and the others have frames on a stack that grows down
// from its end.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace vkkc {

class Frames {
public:
  /// What one function has on the stack.
  struct Frame {
    std::vector<llvm::AllocaInst *> Variables;
    /// Their second operands become the frame's size.
    std::vector<llvm::Instruction *> SizeUsers;
  };

  Frames(llvm::Function &Entry, unsigned StackBytes);

  bool owns(const llvm::AllocaInst *Variable) const {
    return Variable == Array || Variable == Stack;
  }
  void addFixed(llvm::AllocaInst *Variable);

  llvm::Value *isFull(llvm::IRBuilderBase &B, Frame &Wanted);
  void push(llvm::IRBuilderBase &B, Frame &Own);
  void pop(llvm::IRBuilderBase &B, Frame &Own);
  /// Once all its variables are known.
  void place(const Frame &Own);

  /// Once, at the end.
  void finish();

private:
  llvm::Function &Entry;
  unsigned StackBytes;
  std::uint64_t FixedBytes = 0;
  bool HasStack = false;
  /// A stand-in until the array's size is known, and the start of the stack in it.
  llvm::AllocaInst *Array, *Stack;
  /// The units of the stack that are free. The running function's frame comes after them.
  llvm::AllocaInst *Free;
};

} // namespace vkkc
