// What the passes that unroll loops in part share.
#pragma once

#include "vkkc/IR/LoopCounts.h"

namespace vkkc {

bool hasUnrollPragma(const llvm::BasicBlock &Latch);

/// Where the rounds go that are left over, if their number is not known.
enum class Leftovers : std::uint8_t { InSecondLoop, ByExitInEachCopy };

void unrollLoop(llvm::Loop &Repeat, unsigned Copies, Leftovers Rest, LoopCounts &Counts);

} // namespace vkkc
