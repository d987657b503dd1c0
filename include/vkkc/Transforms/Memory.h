// The passes that turn pointers into roots and offsets, and add checks and the fault record.
#pragma once

#include "vkkc/IR/Lowering.h"

namespace vkkc {

/// Lowers the alignment that a load or store promises where its address shows the promise to be
/// false, as for a plain pointer to a member of a packed record. It needs pointers as Clang made
/// them.
void noticeMisalignment(llvm::Function &Entry, const Kernel &Description);

/// Rewrites every pointer as a root and an offset, so that each access names one root. With
/// ExactOffsets they have 64 bits, for a bounds check to see, and otherwise 32. Returns whether
/// arguments that share a buffer now depend on their alias ids.
llvm::Expected<bool> lowerPointers(llvm::Function &Entry, const Kernel &Description,
                                   bool ExactOffsets);

/// Makes every cycle end once any invocation of the launch has faulted. It is for a kernel that
/// goes on after faults, and comes before the accesses are guarded, so that it overrides no guard.
void boundLoops(llvm::Function &Entry);

/// Keeps each access inside its root. With Report a stray or misaligned one is a fault; without, a
/// stray one is only skipped, which is for an invocation that goes on after a fault.
void guardAccesses(llvm::Function &Entry, const Kernel &Description, bool Report,
                   bool UsesAliasIds);

/// Makes each report claim and fill the fault record, and lists it in the manifest. The invocation
/// then returns, or with GoesOn goes on without its writes to buffers.
void lowerFaults(llvm::Function &Entry, Kernel &Description, bool GoesOn);

/// Moves large constant tables into the service buffer, since a driver may copy one that is in the
/// module for every invocation. So too a table with a signaling NaN, which a driver may quiet.
/// Returns the bytes that the host must put there.
std::string placeConstants(llvm::Function &Entry);

} // namespace vkkc
