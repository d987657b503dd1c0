// The memory of the functions that mergeCalls shares. It is all one private array, so that a
// pointer that may lead to the variables of many callers still has one root. A function that is not
// recursive has fixed places near its start, after those of its callers. The others have frames on
// a stack that grows down from its end.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/IRBuilder.h>

#include <deque>

namespace vkkc {

class Frames {
public:
  /// What one function has on the stack.
  struct Frame {
    std::vector<llvm::AllocaInst *> Variables;
    /// Their second operands become the frame's size.
    std::vector<llvm::Instruction *> SizeUsers;
  };

  /// A function's fixed places. Functions that are never running together share them.
  struct Area {
    std::vector<llvm::AllocaInst *> Variables;
    std::vector<Area *> Callees;
    std::optional<std::uint64_t> Start;
  };

  Frames(llvm::Function &Entry, unsigned StackBytes);

  bool owns(const llvm::AllocaInst *Variable) const {
    return Variable == Free || Owned.contains(Variable);
  }
  Area *addArea() { return &Areas.emplace_back(); }
  /// For values that are written just before a jump and read just after. All such areas overlap.
  Area *addPassingArea() { return &Passing.emplace_back(); }
  /// Without an area, the place is the variable's alone.
  void addFixed(llvm::AllocaInst *Variable, Area *In);

  llvm::Value *isFull(llvm::IRBuilderBase &B, Frame &Wanted);
  void push(llvm::IRBuilderBase &B, Frame &Own);
  void pop(llvm::IRBuilderBase &B, Frame &Own);
  /// Once all its variables are known.
  void addFrame(const Frame &Own);

  /// Once, at the end. Until then the variables stay apart, so that their pointers can be traced.
  void finish();

private:
  /// Returns where the last one ends.
  std::uint64_t placeAreas(llvm::AllocaInst *Array);
  void place(const Frame &Own, llvm::AllocaInst *Array, std::uint64_t StackStart);

  llvm::Function &Entry;
  unsigned StackBytes;
  Area Lasting;
  std::deque<Area> Passing, Areas;
  std::vector<Frame> Stacked;
  llvm::DenseSet<const llvm::AllocaInst *> Owned;
  /// The units of the stack that are free. The running function's frame comes after them.
  llvm::AllocaInst *Free;
};

} // namespace vkkc
