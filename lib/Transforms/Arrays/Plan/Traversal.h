// The order in which a step walks some axes: as rows along the one where memory is closest.
#pragma once

#include "Arrays/Graph.h"
#include "vkkc/IR/HostTranslator.h"

#include <llvm/IR/IRBuilder.h>

namespace vkkc::arrays {

/// The longest test that is worth making for a faster walk.
inline constexpr std::size_t MaxConditionNodes = 1500;

Expression countOf(const Values &Extents, HostTranslator &Host);

/// Of the first and last of Count axes from First, ranks the one along which Load's elements lie
/// closest: lower is closer, and an axis that it does not move along comes last.
Expression spacing(const Node *Load, unsigned First, unsigned Count, HostTranslator &Host);

/// The load whose layout a reduction over the axes from First on should follow; may be null.
const Node *leadingLoad(const Node *Source, unsigned First);

/// A word that the driver folds, since each pipeline is built for it.
llvm::Value *emitSpecialized(llvm::IRBuilderBase &B, const Expression &Number);
llvm::Value *emitSpecializedTest(llvm::IRBuilderBase &B, const Expression &Condition);

/// The quotient and the remainder of an index.
std::pair<llvm::Value *, llvm::Value *> emitDivision(llvm::IRBuilderBase &B, llvm::Value *Dividend,
                                                     const Expression &By);

class Traversal {
public:
  /// Walks the axes from First on in the order that suits Leader, for the nodes under Roots.
  Traversal(const Values &Extents, unsigned First, const Node *Leader,
            llvm::ArrayRef<const Node *> Roots, HostTranslator &Host);

  unsigned firstAxis() const { return First; }
  unsigned rank() const { return Ordered.size(); }
  const Expression &count() const { return Count; }
  Expression rowCount() const;
  const Expression &rowLength() const { return Ordered.back(); }
  /// The first axis is the fastest.
  const Expression &isReversed() const { return IsReversed; }
  /// For all of those nodes, each row goes on where the one before ends.
  const Expression &isFlat() const { return IsFlat; }
  /// In bytes, along the axis that is Back places from the fastest. The host must know them.
  Expression strideOf(const Node *Load, unsigned Back) const;

  Values indicesOf(llvm::IRBuilderBase &B, llvm::Value *Position) const;
  Values startOfRow(llvm::IRBuilderBase &B, llvm::Value *Row) const;

private:
  Values split(llvm::IRBuilderBase &B, llvm::Value *Position, unsigned Axes) const;

  HostTranslator &Host;
  unsigned First;
  /// From the slowest axis to the fastest.
  std::vector<Expression> Ordered;
  Expression Count;
  Expression IsReversed = 0;
  Expression IsFlat = 0;
};

} // namespace vkkc::arrays
