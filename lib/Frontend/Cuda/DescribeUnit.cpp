#include "Cuda/DescribeUnit.h"

#include "DataTypes.h"
#include "DeviceVariables.h"
#include "Dialect.h"
#include "Parameters.h"
#include "vkkc/Frontend/Cuda.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Linker/Linker.h>

namespace vkkc {
namespace {

using llvm::GlobalVariable;

SourceKernel describeKernel(llvm::Function &Body, const KernelNote &Note) {
  SourceKernel Result;
  Result.Body = &Body;
  Result.Promises = {Note.WarpSize, true};
  Result.Description.Name = Note.Name.empty() ? Body.getName().str() : Note.Name;
  Result.Description.Arguments = Note.Arguments;
  Result.Description.Cooperates = Note.HasWholeBlocks;

  if (GlobalVariable *Dynamic = Body.getParent()->getNamedGlobal(DynamicSharedName);
      Dynamic && globalsReachedFrom(Body).contains(Dynamic)) {
    Argument Bytes;
    Bytes.Name = "dynamic_shared";
    Bytes.Is = Argument::Kind::SharedView;
    Bytes.Type = byteType();
    addArgument(Result.Description, Bytes);
    Result.Globals.push_back(Dynamic);
  }
  return Result;
}

} // namespace

llvm::Error describeUnit(TranslationUnit &Unit, const CompileOptions &Options) {
  // These lists would count as uses.
  for (const char *Name : {"llvm.used", "llvm.compiler.used"})
    if (GlobalVariable *List = Unit.IR->getNamedGlobal(Name))
      List->eraseFromParent();
  for (llvm::Function &Body : *Unit.IR)
    if (std::optional<KernelNote> Note = noteOn(Body))
      Unit.Kernels.push_back(describeKernel(Body, *Note));
  return addDeviceVariables(Unit, Options, Statics::AreVariables);
}

llvm::Expected<TranslationUnit> linkDeviceCode(std::vector<std::unique_ptr<llvm::Module>> Modules,
                                               const CompileOptions &Options) {
  // The reader of bitcode gives globals an address space of their own.
  for (std::unique_ptr<llvm::Module> &Each : Modules)
    Each->setDataLayout(DeviceLayout);
  TranslationUnit Unit;
  Unit.WrittenIn = Language::Cuda;
  Unit.IR = std::move(Modules.front());
  for (std::unique_ptr<llvm::Module> &Next : llvm::drop_begin(Modules))
    if (llvm::Linker::linkModules(*Unit.IR, std::move(Next)))
      return llvm::createStringError("the device code does not link");
  TRY(describeUnit(Unit, Options));
  return Unit;
}

} // namespace vkkc
