#pragma once

#include <llvm/Support/VirtualFileSystem.h>

namespace vkkc {

/// Rewrites, as a file is read, two things that nvcc accepts and Clang does not: a launch that an
/// editor has spaced as `<< <` and `>> >`, and `alignas` after a word such as `__shared__`. Every
/// other character keeps its place.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withClangSpellings(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

} // namespace vkkc
