// The parameters of an entry function. Each is a buffer, and an attribute gives its role, so their
// order and their names mean nothing.
#pragma once

#include "vkkc/Manifest/Manifest.h"

#include <llvm/IR/Module.h>

namespace vkkc {

enum class BufferRole : std::uint8_t {
  Argument,        ///< One of the kernel's pointers and views, or for OpenCL an image's texels.
  Uniform,         ///< One of its uniform buffers, which has a position as an Argument does.
  Scratch,         ///< What the steps of an array kernel pass to each other.
  AnyDeviceMemory, ///< Under physical addressing, whatever a raw pointer may lead to.
  Restricted,      ///< Likewise, what one parameter leads to that is an address and `__restrict`.
  Service,         ///< Holds the spill, constants, fault and print regions.
};

/// Nothing unless V is a parameter of an entry function.
std::optional<BufferRole> roleOf(const llvm::Value *V);
/// For any role but Argument.
void setRole(llvm::Argument &Buffer, BufferRole Role);
/// Position is in Kernel::Arguments.
void setArgument(llvm::Argument &Buffer, unsigned Position);

/// Null unless V has the role Argument or Uniform.
const Argument *argumentOf(const llvm::Value *V, const Kernel &Description);
llvm::Argument *bufferOf(llvm::Function &Entry, const Argument &Parameter,
                         const Kernel &Description);

/// Null if Entry has none.
llvm::Argument *bufferWithRole(llvm::Function &Entry, BufferRole Role);
inline llvm::Argument *serviceBuffer(llvm::Function &Entry) {
  return bufferWithRole(Entry, BufferRole::Service);
}

/// A copy of an entry function that has no scratch buffer, with one.
llvm::Function *cloneWithScratch(llvm::Function &Entry);

/// True of an array kernel's entry function, and not of its steps.
bool hasScheduledStatements(const llvm::Function &F);
void setScheduledStatements(llvm::Function &F, bool AreScheduled);

void markReadOnly(llvm::Argument &Buffer);
bool isMarkedReadOnly(const llvm::Argument &Buffer);

/// Under physical addressing, device memory is a root that starts at address 0, and offsets in it
/// have 64 bits. The scratch and service buffers still have descriptors.
void usePhysicalAddresses(llvm::Module &M);
bool hasPhysicalAddresses(const llvm::Module &M);
bool isDeviceMemory(const llvm::Value *Root);

} // namespace vkkc
