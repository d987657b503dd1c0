// OpenCL C has about ten thousand overloads of built-in functions. They are C++ templates in the
// headers of `opencl/`, and only those that a source calls are instantiated.
#pragma once

#include "Dialect.h"

namespace vkkc {

class BuiltinFunctions {
public:
  void addIfBuiltin(const llvm::Function &Declared, const clang::FunctionDecl &Source);
  /// Clang calls it with the flags of a constant sampler.
  void addSamplerInitializer(const llvm::Function &Declared);

  /// One that the headers lack stays undefined, which is an error where a kernel reaches it.
  llvm::Error defineIn(llvm::Module &M, const FrontendOptions &Frontend,
                       const CompileOptions &Options) const;

private:
  /// As C++.
  std::string Definitions;
  unsigned Count = 0;
};

} // namespace vkkc
