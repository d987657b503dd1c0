#include "vkkc/Transforms/DeviceLibrary.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Linker/Linker.h>

using namespace llvm;

namespace vkkc {

Expected<DeviceLibrary> DeviceLibrary::open(const std::string &Path, LLVMContext &Context) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createStringError("cannot read vkkc's device library '" + Path +
                             "': " + File.getError().message());
  DeviceLibrary Unread;
  Unread.Bitcode = std::move(*File);
  return Unread.copyFor(Context);
}

Expected<DeviceLibrary> DeviceLibrary::copyFor(LLVMContext &Context) const {
  Expected<std::unique_ptr<Module>> Contents = getLazyBitcodeModule(*Bitcode, Context);
  if (!Contents)
    return createFileError(Bitcode->getBufferIdentifier(), Contents.takeError());

  DeviceLibrary Library;
  for (const Function &F : **Contents)
    if (!F.isDeclaration() && !F.hasLocalLinkage())
      Library.Functions[F.getName()] = F.getFunctionType();
  for (const GlobalVariable &Variable : (*Contents)->globals())
    if (!Variable.isDeclaration() && !Variable.hasLocalLinkage())
      Library.Variables.insert(Variable.getName());
  Library.Bitcode = Bitcode;
  return Library;
}

FunctionType *DeviceLibrary::typeOf(StringRef Name) const { return Functions.lookup(Name); }

CallInst *DeviceLibrary::emitCall(IRBuilderBase &B, StringRef Name,
                                  ArrayRef<Value *> Arguments) const {
  if (!typeOf(Name))
    report_fatal_error("the device library has no " + Name);
  CallInst *Call = B.CreateCall(
      B.GetInsertBlock()->getModule()->getOrInsertFunction(Name, typeOf(Name)), Arguments);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  Call->getCalledFunction()->setCallingConv(CallingConv::SPIR_FUNC);
  return Call;
}

Error DeviceLibrary::link(Module &M) const {
  if (none_of(M.global_objects(), [&](const GlobalObject &Each) {
        return Each.isDeclaration() &&
               (typeOf(Each.getName()) || Variables.contains(Each.getName()));
      }))
    return Error::success();
  Expected<std::unique_ptr<Module>> Contents = getLazyBitcodeModule(*Bitcode, M.getContext());
  if (!Contents)
    return Contents.takeError();
  (*Contents)->setDataLayout(M.getDataLayout());
  // So that a function that an earlier kernel brought in, or that the user defines, is no clash.
  for (Function &F : **Contents)
    if (!F.isDeclaration() && F.hasExternalLinkage())
      F.setLinkage(GlobalValue::LinkOnceODRLinkage);
  for_each(**Contents, markLibraryCode);
  if (Linker::linkModules(M, std::move(*Contents), Linker::LinkOnlyNeeded))
    return internalError("the device library does not link");
  describeBuiltins(M);
  return Error::success();
}

} // namespace vkkc
