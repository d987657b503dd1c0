// Runs Clang on one source file, and finds its kernels.
#pragma once

#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Lowering.h"

#include <memory>

namespace vkkc {

struct FrontendOptions {
  /// -I, -D, -U, -W and -std flags, in the user's order.
  std::vector<std::string> ClangFlags;
  /// The user's -isystem folders, then our own.
  std::vector<std::string> SystemFolders;
  /// Holds our own folders, and the precompiled headers, which need not exist.
  std::string ResourceFolder;
};

struct TranslationUnit {
  std::unique_ptr<llvm::Module> IR; ///< Unoptimized, with line tables.
  std::vector<SourceKernel> Kernels;
  /// Where an unsuffixed literal turns float arithmetic into double.
  std::vector<SourceFrame> DoubleLiterals;
  std::vector<std::string> Dependencies;
};

/// Prints Clang's diagnostics, and returns nothing if any is an error.
std::optional<TranslationUnit> parseSource(const std::string &Path, const FrontendOptions &Frontend,
                                           const CompileOptions &Options,
                                           llvm::LLVMContext &Context);

} // namespace vkkc
