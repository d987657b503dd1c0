// The passes that keep a language's GroupPromises. They all need rooted IR.
#pragma once

#include "vkkc/Transforms/PassContext.h"

namespace vkkc {

/// Puts a subgroup barrier between each volatile access to shared memory and the accesses that it
/// may conflict with, for code that counts on a warp running in step.
void synchronizeVolatile(llvm::Function &Entry);

/// Where some invocations return and others go on to a barrier, lets the first meet the others at
/// every barrier, and do nothing in between.
void keepReturnedAtBarriers(llvm::Function &Entry, const PassContext &Context);

/// Whether the kernel has a subgroup operation. Reading a subgroup's ids is none.
bool usesWarps(llvm::Function &Entry);

/// Runs the workgroup as one row of full subgroups, and divides each into warps. Where a subgroup
/// is one warp, the driver is left with the kernel's own operations.
void divideSubgroups(llvm::Function &Entry, PassContext &Context);
/// What that assumes of a launch.
std::optional<Expression> conditionForSubgroups(llvm::Function &Entry);

/// Replaces each subgroup operation by an exchange through shared memory, at a barrier that the
/// whole workgroup reaches. It fails for a kernel that checkEmulation refuses.
llvm::Error emulateWarps(llvm::Function &Entry, const PassContext &Context);
llvm::Error checkEmulation(llvm::Function &Entry);

} // namespace vkkc
