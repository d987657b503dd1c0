// Object files for the host, and the device code that they carry.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace vkkc {

void initializeHostTarget();

llvm::Error writeObject(llvm::Module &Host, const std::string &Path);

/// Puts relocatable device code into a section, where the linker joins it with that of the other
/// objects which it takes.
void embedDeviceCode(llvm::Module &Host, const llvm::Module &Device);

/// The modules in that section of a linked file.
llvm::Expected<std::vector<std::unique_ptr<llvm::Module>>>
extractDeviceCode(const std::string &Path, llvm::LLVMContext &Context);

/// Gives the runtime the bundle of a program's linked device code, before any other constructor.
std::unique_ptr<llvm::Module> makeLinkedBundleModule(llvm::StringRef PackedBundle,
                                                     llvm::LLVMContext &Context);

} // namespace vkkc
