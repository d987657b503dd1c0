#pragma once

#include <llvm/Support/VirtualFileSystem.h>

namespace vkkc {

/// Reads a launch that is spelt `<< <` and `>> >`, as editors format it and nvcc accepts it, as
/// `<<<` and `>>>`. Every other character keeps its place.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withoutSpacedChevrons(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

} // namespace vkkc
