// A short reduction inside a long one, such as the squared distance in a sum over all pairs, is
// better computed where it is needed than stored for every pair.
#pragma once

#include "Arrays/Graph.h"
#include "vkkc/IR/HostTranslator.h"

namespace vkkc::arrays {

/// Source with each such reduction made a Fold. Scope has the extents of its axes. AreShort gets
/// the condition under which that pays.
const Node *foldShortReductions(const Node *Source, const Values &Scope, Graph &Nodes,
                                HostTranslator &Host, Expression &AreShort);

} // namespace vkkc::arrays
