#pragma once

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/MemoryBuffer.h>

namespace vkkc {

/// The math and C functions that ship with vkkc as bitcode. Only those that are called are read.
class DeviceLibrary {
public:
  static llvm::Expected<DeviceLibrary> open(const std::string &Path, llvm::LLVMContext &Context);
  llvm::Expected<DeviceLibrary> copyFor(llvm::LLVMContext &Context) const;

  /// Null if the library has no such function.
  llvm::FunctionType *typeOf(llvm::StringRef Name) const;

  /// Calls a function that the library has; link brings in its body.
  llvm::CallInst *emitCall(llvm::IRBuilderBase &B, llvm::StringRef Name,
                           llvm::ArrayRef<llvm::Value *> Arguments) const;

  /// Defines in M what it declares and the library has.
  llvm::Error link(llvm::Module &M) const;

private:
  std::shared_ptr<llvm::MemoryBuffer> Bitcode;
  llvm::StringMap<llvm::FunctionType *> Functions;
  llvm::StringSet<> Variables;
};

} // namespace vkkc
