// The conditions, for the host to test, under which reads and writes keep out of each other's way.
#pragma once

#include "Arrays/Graph.h"
#include "vkkc/IR/HostTranslator.h"

namespace vkkc::arrays {

/// Each condition may be 0 where the truth is 1, never the reverse.
class Overlap {
public:
  Overlap(const Kernel &Description, const Program &Code, HostTranslator &Host)
      : Description(Description), Code(Code), Host(Host) {}

  Expression areApart(llvm::Value *Root, llvm::Value *Other) const;
  /// Both loads span Extents, and share no byte.
  Expression areApart(const Node *Target, const Node *Load, const Values &Extents) const;
  /// Each point of Extents can read Source and write Target, in any order among the points.
  Expression allowsInPlace(const Node *Target, const Node *Source, const Values &Extents) const;

private:
  Expression interleave(const Node *Target, const Node *Load, const Values &Extents) const;
  Expression areSameElements(const Node *Target, const Node *Load, const Values &Extents) const;
  const Argument *parameterOf(llvm::Value *Root) const;

  const Kernel &Description;
  const Program &Code;
  HostTranslator &Host;
};

} // namespace vkkc::arrays
