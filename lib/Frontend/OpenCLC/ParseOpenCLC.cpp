#include "OpenCLC/ParseOpenCLC.h"

#include "DataTypes.h"
#include "OpenCLC/BuiltinFunctions.h"
#include "OpenCLC/Images.h"
#include "Parameters.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace clang;

namespace vkkc {
namespace {

constexpr const char *Extensions =
    "-cl-ext=-all,+cl_khr_fp64,+__opencl_c_fp64,+cl_khr_fp16,+cl_khr_byte_addressable_store,"
    "+cl_khr_global_int32_base_atomics,+cl_khr_global_int32_extended_atomics,"
    "+cl_khr_local_int32_base_atomics,+cl_khr_local_int32_extended_atomics,"
    "+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics,+cl_clang_storage_class_specifiers,"
    "+__opencl_c_atomic_order_acq_rel,+__opencl_c_atomic_order_seq_cst,"
    "+__opencl_c_atomic_scope_device,+__opencl_c_generic_address_space,+__opencl_c_images,"
    "+__opencl_c_read_write_images,+__opencl_c_3d_image_writes,+cl_khr_3d_image_writes";

std::vector<std::string> openclArguments(const std::string &Path, const FrontendOptions &Frontend) {
  std::vector<std::string> Arguments = {
      "-triple", "spirv64", "-cl-std=CL1.2", Extensions, "-D__VKKC__=1", "-nostdsysteminc",
      "-nobuiltininc", "-O2", "-disable-llvm-passes", "-ffp-contract=off", "-relaxed-aliasing",
      "-fdeclare-opencl-builtins", "-include", Frontend.ownHeaders("opencl/predefined.h"),
      // With one address space, overloads for several would otherwise share a name.
      "-faddress-space-map-mangling=no",
      // A C99 `inline` function would have no definition of its own.
      "-fgnu89-inline",
      // The compilers of most drivers accept these.
      "-Wno-error=int-conversion", "-Wno-error=implicit-int"};
  llvm::append_range(Arguments, reportingArguments());
  llvm::append_range(Arguments, Frontend.ClangFlags);
  addSystemFolders(Arguments, Frontend.SystemFolders);
  addSystemFolders(Arguments, {Frontend.ownHeaders("opencl"), Frontend.ownHeaders("clang")});
  Arguments.insert(Arguments.end(), {"-x", "cl", Path});
  return Arguments;
}

Argument readOpenCLParameter(const ParmVarDecl &Parameter) {
  QualType Ty = Parameter.getType();
  Argument Result = describeImageType(Ty).value_or(Argument());
  Result.Name = parameterName(Parameter);
  if (Ty->isOpenCLSpecificType()) {
    if (!isResource(Result))
      refuseParameter(Parameter,
                      "vkkc does not have images of buffers or of depths, pipes or queues");
    return Result;
  }
  if (Ty->isPointerType()) {
    LangAS Space = Ty->getPointeeType().getAddressSpace();
    Result.Is =
        Space == LangAS::opencl_local ? Argument::Kind::SharedView : Argument::Kind::Pointer;
    Result.ReadOnly = Space == LangAS::opencl_constant;
    Result.Restrict = isBuffer(Result) && Ty.isRestrictQualified();
    Ty = Ty->getPointeeType();
  }
  Result.Type = byteType();
  if (!Ty->isVoidType())
    if (llvm::Error Failure = describeType(Ty, Parameter.getASTContext()).moveInto(Result.Type))
      refuseParameter(Parameter, toString(std::move(Failure)));
  return Result;
}

/// The entry passes a shared view as an object that starts with its pointer. Another kernel may
/// call this one, so a copy is changed.
llvm::Function *takingSharedViews(llvm::Function &Body, const Kernel &Description) {
  llvm::ValueToValueMapTy Mapping;
  llvm::Function *Copy = CloneFunction(&Body, Mapping);
  llvm::IRBuilder<> B(&Copy->getEntryBlock(), Copy->getEntryBlock().begin());
  for (auto [Parameter, Passed] : llvm::zip_equal(Description.Arguments, Copy->args())) {
    if (Parameter.Is != Argument::Kind::SharedView)
      continue;
    Copy->setAttributes(
        Copy->getAttributes().removeParamAttributes(B.getContext(), Passed.getArgNo()));
    llvm::Value *Elements = B.CreateLoad(Passed.getType(), &Passed);
    Passed.replaceUsesWithIf(Elements, [&](llvm::Use &U) { return U.getUser() != Elements; });
  }
  return Copy;
}

class OpenCLDialect : public Dialect {
public:
  explicit OpenCLDialect(const CompileOptions &Options) : Options(Options) {}

  void readModule(Sema & /*S*/, CodeGenerator &Generator, TranslationUnit &Unit) override {
    llvm::Module &M = *Generator.GetModule();
    lowerImageTypes(M);
    for (llvm::GlobalVariable *Global : llvm::to_vector(llvm::make_pointer_range(M.globals())))
      if (looksShared(*Global))
        makeShared(*Global);

    std::vector<std::pair<llvm::Function *, const FunctionDecl *>> Kernels;
    for (llvm::Function &F : M) {
      const auto *Source =
          dyn_cast_or_null<FunctionDecl>(Generator.GetDeclForMangledName(F.getName()));
      if (F.getName() == "__translate_sampler_initializer") {
        Builtins.addSamplerInitializer(F);
      } else if (Source && F.isDeclaration()) {
        Builtins.addIfBuiltin(F, *Source);
      } else if (Source && Source->hasAttr<OpenCLKernelAttr>()) {
        makeCallable(F);
        Kernels.emplace_back(&F, Source->getDefinition());
      }
    }
    for (auto [Body, Source] : Kernels)
      Unit.Kernels.push_back(readKernel(*Body, *Source));
  }

  BuiltinFunctions Builtins;

private:
  SourceKernel readKernel(llvm::Function &Body, const FunctionDecl &Source) const {
    SourceKernel Result;
    Kernel &Description = Result.Description;
    Description.Name = Source.getName();
    for (const ParmVarDecl *Parameter : Source.parameters())
      addArgument(Description, readOpenCLParameter(*Parameter));
    assignFreeBindings(Description, Options.PhysicalAddressing);
    if (const auto *Size = Source.getAttr<ReqdWorkGroupSizeAttr>())
      Description.FixedWorkgroupSize = {Size->getXDim(), Size->getYDim(), Size->getZDim()};
    // The language forbids it, but many kernels rely on what GPUs do.
    Result.Promises.ReturnsLeaveBarriers = true;
    Result.Body = takingSharedViews(Body, Description);
    return Result;
  }

  const CompileOptions &Options;
};

} // namespace

Attempt parseOpenCLC(const std::string &Path, const FrontendOptions &Frontend,
                     const CompileOptions &Options, llvm::LLVMContext &Context) {
  OpenCLDialect Hooks(Options);
  Attempt Parsed = parseForDevice(openclArguments(Path, Frontend), Hooks, Context);
  if (Parsed.Unit)
    if (llvm::Error Failure = Hooks.Builtins.defineIn(*Parsed.Unit->IR, Frontend, Options))
      return {std::nullopt,
              Parsed.Messages + "vkkc: error: " + toString(std::move(Failure)) + "\n"};
  return Parsed;
}

} // namespace vkkc
