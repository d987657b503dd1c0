// Where an array kernel's intermediate results lie in its scratch buffer.
#pragma once

#include "Arrays/Graph.h"
#include "vkkc/IR/HostTranslator.h"

#include <llvm/IR/IRBuilder.h>

namespace vkkc::arrays {

/// Places are counted in units of this many bytes.
inline constexpr unsigned ScratchUnit = 16;
llvm::Value *scratchAddress(llvm::IRBuilderBase &B, llvm::Value *Units);

class Scratch {
public:
  Scratch(llvm::Function &Entry, Graph &Nodes, HostTranslator &Host)
      : Entry(Entry), Nodes(Nodes), Host(Host) {}

  /// Returns where the region starts.
  Expression allocate(const Expression &Bytes);
  Expression end() const;
  /// A load of a row-major array.
  const Node *array(const Node &Like, const Expression &Start, const Values &Extents);

private:
  llvm::Function &Entry;
  Graph &Nodes;
  HostTranslator &Host;
  /// By their start, so that equal arrays are one node.
  llvm::DenseMap<llvm::Value *, llvm::Value *> Addresses;
  std::int64_t FixedUnits = 0;
  /// Each size, with the number of regions that have it.
  std::vector<std::pair<Expression, std::int64_t>> SizedRegions;
};

} // namespace vkkc::arrays
