// The passes that only gain speed. A kernel gives the same results without them.
#pragma once

#include "vkkc/Transforms/DeviceLibrary.h"
#include "vkkc/Transforms/PassContext.h"

namespace vkkc {

/// Most math functions are a common path and a rarely taken branch. This gives the calls in a
/// stretch of straight code one branch between them: each takes its common path, and if any of
/// those is unsure of its result, the stretch is computed again with the whole functions. That
/// saves the other branches, and lets the driver interleave the calls. Short loops are unrolled for
/// it.
void shareRareBranches(llvm::Function &Entry, const PassContext &Context);

/// Unrolls a few rounds of two kinds of loop that drivers leave as they are: those in which a value
/// such as `i % 3` then becomes a constant, and short ones of arithmetic alone.
void unrollInPart(llvm::Function &Entry, const PassContext &Context);

/// Turns a division into products with the divisor's reciprocal, if that can be found once: on the
/// host for a divisor that follows from the arguments, or else before the loops in which the
/// divisor stays the same.
void useReciprocals(llvm::Function &Entry, const PassContext &Context);

/// Gives a loop that steps through device memory a pointer of its own. A driver that unrolls the
/// loop can then fold the steps into its accesses, which it cannot with a 32-bit index that is
/// widened to an address.
void walkPointers(llvm::Function &Entry);

/// An array's type promises only the alignment of one element, but most arrays start at a multiple
/// of 16 bytes. This gives the arguments for which knowing so lets enough accesses merge to be
/// worth a variant.
ArgumentSet argumentsWorthAligning(const PassContext &Step);
Expression areAligned(ArgumentSet Chosen, const PassContext &Step);
/// Gives each access the alignment that follows from VariantPlan::AlignedArguments.
void assumeAlignment(llvm::Function &Entry, const PassContext &Context);

/// Builds a 128-bit product from four of 64 bits. Where a kernel also computes the low half of a
/// product by itself, it takes that from the whole one, as drivers would multiply twice.
void shareProducts(llvm::Function &Entry);

/// Reorders the integer sums in loops so that the terms that change least are added first, and can
/// be hoisted. Lowering pointers leaves a view's offset added last, and drivers do not move it.
void groupInvariantTerms(llvm::Function &Entry);

/// Turns a device address `(start / 4 + i) * 4` into `start + i * 4`, which is one instruction and
/// not four. The earlier passes need the first form, as it shows the alignment.
void addressInBytes(llvm::Function &Entry);

/// Lets the driver know when every argument starts where its binding does, and when the ids start
/// at 0, as in most launches. An offset otherwise costs an addition for each access.
void specializeOffsets(llvm::Function &Entry);

/// Lets the host tell the driver how many subgroups there are. Mesa's for AMD asks the device, and
/// so keeps the paths of a reduction for every count.
void specializeSubgroupCount(llvm::Function &Entry, const PassContext &Context);

/// Lets each workgroup do the work of several neighbours along axis 0, so that an invocation has
/// more loads in flight. Entry must not cooperate. Unless `--coarsen` gives the number, it is
/// chosen for the kernel, and holds only for launches that still fill a large device.
void coarsen(llvm::Function &Entry, PassContext &Context);

/// Unrolls the short counted loops that read buffers, further than drivers do and whatever their
/// step, so that the loads of several rounds wait for memory together.
void overlapLoads(llvm::Function &Entry, const PassContext &Context);

} // namespace vkkc
