// The passes that leave only what one variant's devices can do.
#pragma once

#include "vkkc/Transforms/PassContext.h"

namespace vkkc {

/// Answers `workgroup::has_matrices()` for one variant, and removes the code for the other answer.
void chooseMatrixScope(llvm::Function &Entry, const PassContext &Context);

/// Makes each volatile word of buffer or shared memory a relaxed atomic, so that another
/// invocation's write is seen, as code from CUDA expects.
void lowerVolatile(llvm::Function &Entry);

/// Leaves only atomics that the device has: the other float ones become compare-exchange loops on
/// their bits, and those on private or constant memory become plain accesses.
void lowerAtomics(llvm::Function &Entry, const PassContext &Context);

/// Lets the variant use 64-bit integers if it has an atomic or a subgroup operation on them, which
/// cannot be done in pairs of words.
llvm::Error requireWideIntegers(llvm::Function &Entry, PassContext &Context);

/// Writes the builtins that this variant has no instruction for in terms of others.
void expandBuiltins(llvm::Function &Entry, const PassContext &Context);

/// Splits each load and store that is misaligned, or of a size or type that memory cannot have,
/// into aligned pieces of 1, 2 or 4 bytes.
void splitAccesses(llvm::Function &Entry, const PassContext &Context);

/// Joins adjacent loads, or stores, of buffer and shared memory into aligned ones of up to 16
/// bytes. Drivers do not, and the width of an access decides its bandwidth.
void mergeAccesses(llvm::Function &Entry);

/// Gives each shared, private and constant root one element type, the type of its accesses where
/// they agree, and rewrites every access as whole elements or lanes. A narrow store that the device
/// cannot do changes part of a word, atomically where other invocations could touch the rest.
llvm::Error typeArrays(llvm::Function &Entry, const PassContext &Context);

/// What the private arrays of a fixed size take together.
std::uint64_t privateBytes(llvm::Function &Entry);

/// Moves the largest of those to the scratch buffer, for a driver that has too little room for
/// them.
void moveArraysToScratch(llvm::Function &Entry, PassContext &Context);

/// Expands the divisions and float conversions of integers that are wider than the device's, into
/// operations that legalizeIntegers can split into words. So it does with every 64-bit division.
llvm::Error expandWideOperations(llvm::Function &Entry, const PassContext &Context);

/// Writes each intrinsic that the device lacks, at any width, with those that it has and plain
/// operations.
llvm::Error expandIntrinsics(llvm::Function &Entry, const PassContext &Context);

/// Computes integers of every width in 32-bit words, or in one 64-bit value where the variant has
/// them. Bytes and 16-bit values remain only between memory and a word.
void legalizeIntegers(llvm::Function &Entry, const PassContext &Context);

/// Gives a place to each value that the kernel still wants from the host: in the push constants, in
/// the spill region once those are full, or in a specialization constant. It fills in that part of
/// the variant.
void assignParameters(llvm::Function &Entry, PassContext &Context);

/// Writes each address as an element index, and a lane, right at its access: the only pointers that
/// a shader has. A device address stays in bytes. Nothing may simplify the function afterwards.
void indexAccesses(llvm::Function &Entry);

} // namespace vkkc
