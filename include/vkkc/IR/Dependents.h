#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/User.h>

namespace vkkc {

/// Some values, and all that are computed from them.
class Dependents {
public:
  void add(const llvm::Value *Source) {
    llvm::SmallVector<const llvm::Value *> Work{Source};
    while (!Work.empty())
      if (const llvm::Value *Next = Work.pop_back_val(); Values.insert(Next).second)
        llvm::append_range(Work, Next->users());
  }

  /// V alone.
  void erase(const llvm::Value *V) { Values.erase(V); }
  bool contains(const llvm::Value *V) const { return Values.contains(V); }
  bool empty() const { return Values.empty(); }

private:
  llvm::DenseSet<const llvm::Value *> Values;
};

} // namespace vkkc
