#pragma once

#include "vkkc/IR/Memory.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SparseBitVector.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Operator.h>

namespace vkkc {

/// The byte offset that a `getelementptr` adds: Constant plus each term's Index * Stride.
struct LinearOffset {
  struct Term {
    llvm::Value *Index;
    bool IsSigned;
    std::int64_t Stride;
  };

  llvm::SmallVector<Term, 2> Terms;
  std::int64_t Constant = 0;

  /// With Wraps, the result need be right only in the low 32 bits of an element index.
  static LinearOffset of(const llvm::GEPOperator &Step, const llvm::DataLayout &Layout, bool Wraps);
};

/// For each pointer of a kernel, the roots that it may lead into. A pointer that is made from an
/// integer or read from memory may lead into any root whose address has been turned into either.
class PointerRoots {
public:
  using Set = llvm::SparseBitVector<>;

  PointerRoots(llvm::Function &Entry, bool OffsetsWrap);

  /// Roots are numbered from 0, the buffers first.
  llvm::ArrayRef<llvm::Value *> roots() const { return Roots.getArrayRef(); }
  unsigned numberOf(llvm::Value *Root) const { return Numbers.lookup(Root); }
  Set rootsOf(llvm::Value *Pointer) const { return factsOf(Pointer).Roots; }
  /// Those of its pointer, less the kinds that the access is known not to reach.
  Set rootsOf(const Access &Each) const;
  /// A power of two that divides the pointer's offset.
  unsigned granuleOf(llvm::Value *Pointer) const { return factsOf(Pointer).Granule; }
  /// Whether the kernel could tell that two of its arguments share a buffer by their addresses.
  bool comparesBuffers() const { return ComparesBuffers; }

private:
  struct Facts {
    Set Roots;
    unsigned Granule;
    /// Those of Roots that it leads into without a way through memory or an integer.
    Set Direct = {};

    bool operator==(const Facts &) const = default;
  };

  Facts factsOf(llvm::Value *Pointer) const;
  Facts derive(llvm::Value *Pointer) const;
  void escapeConstant(llvm::Constant *Held);
  bool spreadOnce(llvm::ArrayRef<llvm::Instruction *> Ordered);
  void noteComparison(const Set &Compared);

  const llvm::DataLayout &Layout;
  bool OffsetsWrap;
  llvm::SetVector<llvm::Value *> Roots;
  llvm::DenseMap<llvm::Value *, unsigned> Numbers;
  llvm::DenseMap<llvm::Value *, Facts> Known;
  Set Escaped;
  bool ComparesBuffers = false;
};

} // namespace vkkc
