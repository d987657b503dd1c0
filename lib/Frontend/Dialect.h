// Runs Clang, with the hooks by which one language differs from another.
#pragma once

#include "vkkc/Frontend/Frontend.h"

#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <llvm/IR/Constants.h>

namespace vkkc {

inline constexpr llvm::StringLiteral DeviceLayout =
    "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n32";

class Dialect {
public:
  virtual ~Dialect() = default;

  virtual std::unique_ptr<clang::TextDiagnosticPrinter>
  makePrinter(llvm::raw_ostream &Out, clang::DiagnosticOptions &Options) const {
    return std::make_unique<clang::TextDiagnosticPrinter>(Out, &Options);
  }
  virtual llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files() const {
    return llvm::vfs::getRealFileSystem();
  }
  virtual clang::TargetInfo *target(clang::TargetInfo &OfTriple) const { return &OfTriple; }
  /// Before the first token.
  virtual void watch(clang::Preprocessor & /*PP*/) {}

  // These may report errors through Clang, and are not called once there is one.
  /// Before the code generator finishes.
  virtual void readSource(clang::Sema & /*S*/, TranslationUnit & /*Unit*/) {}
  /// After that. The generator still has the module.
  virtual void readModule(clang::Sema & /*S*/, clang::CodeGenerator & /*Generator*/,
                          TranslationUnit & /*Unit*/) {}
};

struct Attempt {
  /// Absent if there was an error.
  std::optional<TranslationUnit> Unit;
  std::string Messages;
  std::vector<std::string> Dependencies = {};
};

/// The flags that every parse has, whatever its language and side.
std::vector<std::string> reportingArguments();

void addSystemFolders(std::vector<std::string> &Arguments, llvm::ArrayRef<std::string> Folders);

/// The unit is empty.
Attempt runAction(llvm::ArrayRef<std::string> Arguments, const Dialect &Hooks,
                  clang::FrontendAction &Action);

/// The module has the device's layout, and no address space but 0.
Attempt parseForDevice(llvm::ArrayRef<std::string> Arguments, Dialect &Hooks,
                       llvm::LLVMContext &Context);

/// Lets other functions call F, though Clang has made it a kernel.
void makeCallable(llvm::Function &F);

/// Clang gives only a variable of the workgroup an undefined value.
inline bool looksShared(const llvm::GlobalVariable &Variable) {
  return !Variable.isConstant() && Variable.hasInitializer() &&
         llvm::isa<llvm::UndefValue>(Variable.getInitializer());
}

/// Replaces such a variable by a shared array.
void makeShared(llvm::GlobalVariable &Variable);

} // namespace vkkc
