// Works from the module's symbols to their declarations, which covers templates and lambdas.

#include "Cuda/MarkDeclarations.h"

#include "DataTypes.h"
#include "DeviceVariables.h"
#include "Errors.h"
#include "Parameters.h"

#include <llvm/IR/Instructions.h>

using namespace clang;

namespace vkkc {
namespace {

class DeclarationMarker {
public:
  DeclarationMarker(Sema &S, CodeGenerator &Generator, const CudaOptions &Cuda,
                    const CompileOptions &Options)
      : S(S), Generator(Generator), M(*Generator.GetModule()), Cuda(Cuda), Options(Options) {}

  void run() {
    markKernels();
    joinRenamedVariables();
    std::vector<std::pair<llvm::WeakVH, const VarDecl *>> Variables;
    for (llvm::GlobalVariable &Global : M.globals())
      if (!Global.getName().starts_with("llvm.") && !Global.getName().starts_with("__hip_cuid_") &&
          !Global.getName().ends_with(".managed"))
        Variables.emplace_back(&Global, declarationOf<VarDecl>(Global));
    for (auto &[Global, Source] : Variables)
      markVariable(*cast<llvm::GlobalVariable>(Global), Source);
  }

private:
  template <class Kind> const Kind *declarationOf(const llvm::GlobalValue &Global) {
    return dyn_cast_or_null<Kind>(Generator.GetDeclForMangledName(Global.getName()));
  }

  /// In relocatable code, a static variable gets a longer name once the host uses it. Clang leaves
  /// the device's earlier uses with the old one.
  void joinRenamedVariables() {
    SmallVector<llvm::GlobalVariable *> Stale;
    for (llvm::GlobalVariable &Global : M.globals())
      if (llvm::GlobalVariable *Old = M.getNamedGlobal(Global.getName().split(".static.").first);
          Old && Old != &Global && Old->isDeclaration()) {
        Old->replaceAllUsesWith(&Global);
        Stale.push_back(Old);
      }
    for (llvm::GlobalVariable *Old : Stale)
      Old->eraseFromParent();
  }

  /// The header has it from the macro VKKCC_WARP_SIZE.
  unsigned warpSize() const {
    const auto *Size =
        S.Context.getTranslationUnitDecl()->lookup(&S.Context.Idents.get("warpSize")).front();
    return cast<VarDecl>(Size)->evaluateValue()->getInt().getZExtValue();
  }

  void markKernels() {
    std::vector<std::pair<llvm::Function *, const FunctionDecl *>> Kernels;
    llvm::StringMap<unsigned> Uses;
    for (llvm::Function &F : M) {
      const auto *Source = F.empty() ? nullptr : declarationOf<FunctionDecl>(F);
      if (!Source || !Source->hasAttr<CUDAGlobalAttr>())
        continue;
      Kernels.emplace_back(&F, Source->getDefinition());
      for (const std::string &Name : namesFor(*Source))
        ++Uses[Name];
    }
    for (auto [Body, Source] : Kernels) {
      Kernel Description;
      for (const ParmVarDecl *Parameter : Source->parameters())
        addArgument(Description, readParameter(*Parameter));
      for (const std::string &Name : namesFor(*Source))
        if (!Cuda.ForOwnHost && Uses[Name] == 1 && Description.Name.empty())
          Description.Name = Name;
      setNote(*Body, {Description.Name, warpSize(), Cuda.ForOwnHost, Description.Arguments});
      makeCallable(*Body);
    }
  }

  /// Without template arguments, and then with them.
  static SmallVector<std::string> namesFor(const FunctionDecl &Source) {
    if (const FunctionTemplateDecl *Template = Source.getPrimaryTemplate())
      return {qualifiedName(*Template), qualifiedName(Source)};
    return {qualifiedName(Source)};
  }

  Argument readParameter(const ParmVarDecl &Parameter) {
    Argument Result;
    Result.Name = parameterName(Parameter);
    QualType Ty = Parameter.getType();
    if (Ty->isFunctionPointerType() || Ty->isReferenceType()) {
      refuseParameter(Parameter, Ty->isReferenceType()
                                     ? "it is a reference; take a value or a pointer"
                                     : "a function has no address on the device; make it a "
                                       "template argument");
      return Result;
    }
    if (Ty->isPointerType()) {
      QualType Pointee = Ty->getPointeeType();
      bool HasLayout = S.isCompleteType(Parameter.getLocation(), Pointee);
      // Elements that the two sides lay out differently are refused, whoever launches the kernel.
      DataType Element = HasLayout ? describe(Pointee, Parameter) : byteType();
      Result.Restrict = Ty.isRestrictQualified();
      if (!Cuda.ForOwnHost) {
        Result.Is = Argument::Kind::Pointer;
        Result.Type = Element;
        return Result;
      }
    }
    Result.Type = describe(Ty, Parameter);
    return Result;
  }

  DataType describe(QualType Ty, const ParmVarDecl &Parameter) {
    llvm::Expected<DataType> Type = describeType(Ty, S.Context, Copies::AnyClass);
    if (!Type) {
      refuseParameter(Parameter, toString(Type.takeError()));
      return byteType();
    }
    if (!Options.PhysicalAddressing)
      refusePointersIn(*Type, Parameter);
    return *Type;
  }

  /// Source is null for a literal, and for a function's static variable.
  void markVariable(llvm::GlobalVariable &Global, const VarDecl *Source) {
    bool IsShared = Source ? Source->hasAttr<CUDASharedAttr>() : looksShared(Global);
    if (IsShared && Global.isDeclaration()) {
      Global.replaceAllUsesWith(
          M.getOrInsertGlobal(DynamicSharedName, llvm::Type::getInt8Ty(M.getContext())));
      Global.eraseFromParent();
    } else if (IsShared) {
      makeShared(Global);
    } else if (Source && Source->hasAttr<HIPManagedAttr>()) {
      describeVariable(withoutIndirection(Global), *Source);
    } else if (Source && isFixed(*Source, Global)) {
      Global.setConstant(true);
      Global.setExternallyInitialized(false);
    } else if (Source &&
               (Source->hasAttr<CUDADeviceAttr>() || Source->hasAttr<CUDAConstantAttr>())) {
      describeVariable(Global, *Source);
    }
  }

  /// Whether it is a table that the module can hold, and the optimizer read.
  bool isFixed(const VarDecl &Source, const llvm::GlobalVariable &Global) const {
    const auto *Constant = Source.getAttr<CUDAConstantAttr>();
    bool IsDeclaredForDevice =
        Source.hasAttr<CUDADeviceAttr>() || (Constant && !Constant->isImplicit());
    bool HostMayUse = IsDeclaredForDevice && !Source.isConstexpr() &&
                      llvm::any_of(Source.redecls(), [&](const VarDecl *Each) {
                        return S.Context.CUDADeviceVarODRUsedByHost.contains(Each);
                      });
    return Global.hasInitializer() && !HostMayUse &&
           Source.getType().isConstantStorage(S.Context, true, true);
  }

  /// Clang reaches a managed variable through a pointer that the runtime is to set.
  llvm::GlobalVariable &withoutIndirection(llvm::GlobalVariable &Pointer) {
    llvm::GlobalVariable *Storage = M.getNamedGlobal((Pointer.getName() + ".managed").str());
    if (!Storage)
      return Pointer;
    for (llvm::User *Each : llvm::make_early_inc_range(Pointer.users()))
      if (auto *Load = dyn_cast<llvm::LoadInst>(Each)) {
        Load->replaceAllUsesWith(Storage);
        Load->eraseFromParent();
      }
    Pointer.replaceAllUsesWith(Storage);
    Storage->takeName(&Pointer);
    Pointer.eraseFromParent();
    return *Storage;
  }

  void describeVariable(llvm::GlobalVariable &Global, const VarDecl &Source) {
    if (Global.isDeclaration())
      return;
    VariableNote Note = vkkc::describeVariable(Source, S);
    if (Cuda.ForOwnHost)
      Note.Name.clear();
    Note.IsManaged = Source.hasAttr<HIPManagedAttr>();
    Note.IsReadOnly = Source.hasAttr<CUDAConstantAttr>();
    Global.setConstant(false);
    setNote(Global, Note);
  }

  Sema &S;
  CodeGenerator &Generator;
  llvm::Module &M;
  const CudaOptions &Cuda;
  const CompileOptions &Options;
};

} // namespace

void markDeclarations(Sema &S, CodeGenerator &Generator, const CudaOptions &Cuda,
                      const CompileOptions &Options) {
  DeclarationMarker(S, Generator, Cuda, Options).run();
}

} // namespace vkkc
