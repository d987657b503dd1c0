#include "Programs/HostObject.h"

#include "Output/Files.h"
#include "vkkc/IR/Diagnostics.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Each module in it is its length, in eight bytes, and then its bitcode.
constexpr StringLiteral DeviceCodeSection = ".vkkc_device_code";
constexpr int FirstConstructorPriority = 101;

GlobalVariable *addBytes(Module &M, StringRef Bytes) {
  Constant *Contents = ConstantDataArray::getString(M.getContext(), Bytes, false);
  return new GlobalVariable(M, Contents->getType(), true, GlobalValue::PrivateLinkage, Contents);
}

} // namespace

void initializeHostTarget() {
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  InitializeNativeTargetAsmParser();
}

Error writeObject(Module &Host, const std::string &Path) {
  std::string Triple = sys::getProcessTriple();
  std::string Problem;
  const llvm::Target *Processor = TargetRegistry::lookupTarget(Triple, Problem);
  if (!Processor)
    return internalError(Problem);
  TargetOptions Options;
  Options.UseInitArray = true;
  std::unique_ptr<TargetMachine> Machine(
      Processor->createTargetMachine(Triple, "", "", Options, Reloc::PIC_));
  Host.setTargetTriple(Triple);
  Host.setDataLayout(Machine->createDataLayout());

  SmallString<0> Bytes;
  raw_svector_ostream Out(Bytes);
  legacy::PassManager Passes;
  Machine->addPassesToEmitFile(Passes, Out, nullptr, CodeGenFileType::ObjectFile);
  Passes.run(Host);
  return isStream(Path) ? writeInPlace(Path, Bytes) : replaceFile(Path, Bytes, Error::success);
}

void embedDeviceCode(Module &Host, const Module &Device) {
  std::string Bitcode;
  raw_string_ostream Out(Bitcode);
  WriteBitcodeToFile(Device, Out);
  std::string Length(8, '\0');
  support::endian::write64le(Length.data(), Bitcode.size());
  GlobalVariable *Record = addBytes(Host, Length + Bitcode);
  Record->setSection(DeviceCodeSection);
  Record->setAlignment(Align(1));
  appendToUsed(Host, {Record});
}

Expected<std::vector<std::unique_ptr<Module>>> extractDeviceCode(const std::string &Path,
                                                                 LLVMContext &Context) {
  auto File = object::ObjectFile::createObjectFile(Path);
  if (!File)
    return createFileError(Path, File.takeError());
  std::vector<std::unique_ptr<Module>> Modules;
  for (const object::SectionRef &Section : File->getBinary()->sections()) {
    StringRef Records;
    if (expectedToStdOptional(Section.getName()) == DeviceCodeSection)
      TRY(Section.getContents().moveInto(Records));
    while (Records.size() >= 8) {
      StringRef Bitcode = Records.substr(8, support::endian::read64le(Records.data()));
      TRY(parseBitcodeFile({Bitcode, Path}, Context).moveInto(Modules.emplace_back()));
      Records = Records.drop_front(8 + Bitcode.size());
    }
  }
  return Modules;
}

std::unique_ptr<Module> makeLinkedBundleModule(StringRef PackedBundle, LLVMContext &Context) {
  auto M = std::make_unique<Module>("linked device code", Context);
  Function *Start = createSanitizerCtor(*M, "vkkcc.register_linked_bundle");
  IRBuilder<> B(&Start->getEntryBlock().front());
  B.CreateCall(M->getOrInsertFunction("__vkkccRegisterLinkedBundle", B.getVoidTy(), B.getPtrTy()),
               addBytes(*M, PackedBundle));
  appendToGlobalCtors(*M, Start, FirstConstructorPriority);
  return M;
}

} // namespace vkkc
