// The passes that turn pointers into roots and offsets, and add checks and the fault record.
#pragma once

#include "vkkc/Transforms/PassContext.h"

namespace vkkc {

/// Decides whether an invocation that faults returns, or goes on because others may wait for it.
void chooseFaultHandling(llvm::Function &Entry, PassContext &Context);

/// Lowers the alignment that a load or store promises where its address shows the promise to be
/// false, as for a plain pointer to a member of a packed record. It needs pointers as Clang made
/// them.
void noticeMisalignment(llvm::Function &Entry, const PassContext &Context);

/// An access branches on each root that its pointer may have. Where there are many, this makes one
/// array of the private ones, and one of the constant ones.
void joinRoots(llvm::Function &Entry);

/// Rewrites every pointer as a root and an offset, so that each access names one root. Under
/// `--check=bounds` offsets have 64 bits, for the check to see, and otherwise 32. It notes whether
/// arguments that share a buffer now depend on their alias ids.
llvm::Error lowerPointers(llvm::Function &Entry, PassContext &Context);

/// Makes every cycle end once any invocation of the launch has faulted. It is for a kernel that
/// goes on after faults, and comes before the accesses are guarded, so that it overrides no guard.
void boundLoops(llvm::Function &Entry);

/// Keeps each access inside its root. Under `--check=bounds` a stray or misaligned one is a fault;
/// without, a stray one is only skipped, which is for an invocation that goes on after a fault.
void guardAccesses(llvm::Function &Entry, const PassContext &Context);

/// Makes each report claim and fill the fault record, and lists it in the manifest. The invocation
/// then returns, or goes on without its writes to buffers.
void lowerFaults(llvm::Function &Entry, const PassContext &Context);

/// Moves large constant tables into the service buffer, since a driver may copy one that is in the
/// module for every invocation. So too a table with a signaling NaN, which a driver may quiet.
/// It notes the bytes that the host must put there.
void placeConstants(llvm::Function &Entry, PassContext &Context);

} // namespace vkkc
