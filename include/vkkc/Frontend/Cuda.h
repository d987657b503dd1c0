// What only CUDA and HIP sources have: a host side, and device code that is linked.
#pragma once

#include "vkkc/Frontend/Frontend.h"

namespace vkkc {

/// The path of the program.
llvm::Expected<std::string> findHostCompiler(const CudaOptions &Options);

/// Whether a folder that the user names has NVIDIA's or AMD's headers, which would hide our own.
bool hasToolkitHeaders(llvm::StringRef Folder);

/// Joins the modules of relocatable units. Clashes go to the context's diagnostic handler too.
llvm::Expected<TranslationUnit> linkDeviceCode(std::vector<std::unique_ptr<llvm::Module>> Modules,
                                               const CompileOptions &Options);

/// The optimized module of the source's host code, which registers PackedBundle with the runtime.
/// The native target must be initialized. Prints and returns as parseSource does.
std::optional<TranslationUnit> parseHostSide(const std::string &Path,
                                             const FrontendOptions &Frontend,
                                             llvm::StringRef PackedBundle,
                                             llvm::LLVMContext &Context);

/// For a C++ source that the host's compiler has refused: prints the error for the part of the
/// toolkit that it needs and vkkc lacks, if there is one.
void explainMissingPart(const std::string &Path, const FrontendOptions &Frontend);

} // namespace vkkc
