// Runs Clang on one source file, and finds its kernels.
#pragma once

#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Lowering.h"

#include <memory>

namespace vkkc {

enum class Language : std::uint8_t { Cxx, C, Cuda, Hip, OpenCLC };

inline bool isCOrCxx(Language Which) { return Which == Language::Cxx || Which == Language::C; }

inline bool isCudaOrHip(Language Which) {
  return Which == Language::Cuda || Which == Language::Hip;
}

/// For CUDA and HIP sources.
struct CudaOptions {
  /// Its headers are the ones that the source sees. If empty: NVCC_CCBIN, or else g++.
  std::string HostCompiler;
  /// The value of `__CUDA_ARCH__`.
  unsigned Architecture = 800;
  /// Describes the kernels as the source's own host code launches them: by their symbols, and with
  /// pointers as values.
  bool ForOwnHost = false;
  /// The unit is left without kernels and variables, for linkDeviceCode to find.
  bool Relocatable = false;
  /// Tells this source's static names from those of the others in a program.
  std::string UnitId;
};

struct FrontendOptions {
  /// -I, -D, -U, -W and -std flags, in the user's order.
  std::vector<std::string> ClangFlags;
  /// The user's -isystem folders.
  std::vector<std::string> SystemFolders;
  /// Holds our own folders, and the precompiled headers, which need not exist.
  std::string ResourceFolder;
  /// If absent, each source's extension decides.
  std::optional<Language> Forced;
  CudaOptions Cuda;

  std::string ownHeaders(llvm::StringRef Name) const {
    return ResourceFolder + "/include/" + Name.str();
  }
};

struct SourceVariable {
  DeviceVariable Description;
  /// Empty if all are zero.
  std::string InitialBytes;
  /// Another unit's variable of this name is the same one.
  bool IsOneForAllSources = false;
};

struct TranslationUnit {
  Language WrittenIn = Language::Cxx;
  std::unique_ptr<llvm::Module> IR; ///< Unoptimized, with line tables.
  std::vector<SourceKernel> Kernels;
  std::vector<SourceVariable> Variables;
  /// Where an unsuffixed literal turns float arithmetic into double.
  std::vector<SourceFrame> DoubleLiterals;
  std::vector<std::string> Dependencies;
};

Language languageOf(const std::string &Path, const FrontendOptions &Frontend);

/// Prints Clang's diagnostics, and returns nothing if any is an error.
std::optional<TranslationUnit> parseSource(const std::string &Path, const FrontendOptions &Frontend,
                                           const CompileOptions &Options,
                                           llvm::LLVMContext &Context);

/// Gives each C++ unit that has kernels the definitions that it lacks and that another C or C++
/// unit has, and then its device variables. The C and C++ units without kernels are removed.
llvm::Error linkSources(std::vector<TranslationUnit> &Units, const CompileOptions &Options);

} // namespace vkkc
