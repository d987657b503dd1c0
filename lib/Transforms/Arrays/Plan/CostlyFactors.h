// Every tile of a product computes its factors afresh. That is cheaper than storing them, unless a
// factor has a division or a function such as `exp`, and many tiles need it.
#pragma once

#include "Arrays/Plan/Plan.h"

namespace vkkc::arrays {

struct StoredFactor {
  /// A region whose size is yet to be set.
  llvm::Value *Region;
  Statement Store;
};

/// Each's source with such factors replaced by loads. Found gets the statements that must come
/// first, and Pays the condition under which this is faster.
const Node *storeCostlyFactors(const Statement &Each, const Planning &With,
                               std::vector<StoredFactor> &Found, Expression &Pays);

} // namespace vkkc::arrays
