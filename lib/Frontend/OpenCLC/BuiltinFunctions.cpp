#include "OpenCLC/BuiltinFunctions.h"

#include "Cxx/ParseCxx.h"
#include "OpenCLC/Images.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>

using namespace clang;

namespace vkkc {
namespace {

constexpr const char *DefinitionsPath = "/vkkc-opencl-builtins/called.cpp";

/// Empty if the headers have no such type.
std::string cxxSpelling(QualType Ty, const ASTContext &Context) {
  Ty = Ty.getCanonicalType().getAtomicUnqualifiedType();
  if (const auto *Enum = Ty->getAs<EnumType>())
    return cxxSpelling(Enum->getDecl()->getIntegerType(), Context);
  if (Ty->isPointerType()) {
    std::string Pointee = cxxSpelling(Ty->getPointeeType(), Context);
    return Pointee.empty() ? "" : Pointee + "*";
  }
  if (const auto *Vector = Ty->getAs<VectorType>())
    return llvm::formatv("vector<{0}, {1}>", cxxSpelling(Vector->getElementType(), Context),
                         Vector->getNumElements());
  if (std::optional<Argument> Image = describeImageType(Ty))
    return !isImage(*Image)
               ? "unsigned"
               : llvm::formatv("const opencl_image<{0}, {1}, {2}>*", Image->Rank,
                               Image->Layers == Argument::Layering::Array, Image->ReadOnly)
                     .str();
  if (Ty->isHalfType())
    return "_Float16";
  if (Ty->isBooleanType())
    return "bool";
  return Ty->isArithmeticType() || Ty->isVoidType() ? Ty.getAsString() : "";
}

/// The name without its types and widths, which the signature has too, and then the template
/// arguments that stand for its suffixes.
std::pair<std::string, std::string> templateFor(StringRef Name) {
  static const llvm::Regex Family(
      "^(convert|vloada?_half|vstorea?_half|vload|vstore)(_[a-z]+)?[0-9]*(_sat)?(_rt[ezpn])?$");
  SmallVector<StringRef> Parts;
  if (!Family.match(Name, &Parts))
    return {Name.str(), ""};
  StringRef Rounding = Name.drop_back().ends_with("_rt") ? Name.take_back(3) : "usual";
  return {Parts[1].str(), llvm::formatv(", rounding::{0}, {1}", Rounding,
                                        Name.contains("_sat") ? "true" : "false")};
}

class DefinitionsDialect : public Dialect {
public:
  explicit DefinitionsDialect(std::string Text) : Text(std::move(Text)) {}

  IntrusiveRefCntPtr<llvm::vfs::FileSystem> files() const override {
    auto Source = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    Source->addFile(DefinitionsPath, 0, llvm::MemoryBuffer::getMemBuffer(Text));
    auto All = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(Dialect::files());
    All->pushOverlay(Source);
    return All;
  }

private:
  std::string Text;
};

} // namespace

void BuiltinFunctions::addIfBuiltin(const llvm::Function &Declared, const FunctionDecl &Source) {
  if (!Source.isImplicit() || !Source.hasAttr<OverloadableAttr>())
    return;
  std::vector<std::string> Types;
  std::vector<std::string> Parameters;
  std::vector<std::string> Names;
  for (const ParmVarDecl *Parameter : Source.parameters()) {
    Types.push_back(cxxSpelling(Parameter->getType(), Source.getASTContext()));
    Names.push_back("a" + std::to_string(Names.size()));
    Parameters.push_back(Types.back() + " " + Names.back());
  }
  std::string Result = cxxSpelling(Source.getReturnType(), Source.getASTContext());
  if (Result.empty() || llvm::is_contained(Types, ""))
    return;
  auto [Template, Suffixes] = templateFor(Source.getName());
  // A name that the library lacks is found among the missing ones, which stay undefined.
  Definitions += llvm::formatv(R"(namespace missing {{ template <class R, auto...> R {1}(...); }
{0} called_{2}({3}) __asm__("{4}");
{0} called_{2}({3}) {{ return library::{1}<{0}{5}>({6}); }
)",
                               Result, Template, Count++, llvm::join(Parameters, ", "),
                               Declared.getName(), Suffixes, llvm::join(Names, ", "));
}

void BuiltinFunctions::addSamplerInitializer(const llvm::Function &Declared) {
  Definitions += llvm::formatv(R"(unsigned initial_sampler(int flags) __asm__("{0}");
unsigned initial_sampler(int flags) {{ return sampler_from(flags).code(); }
)",
                               Declared.getName());
}

llvm::Error BuiltinFunctions::defineIn(llvm::Module &M, const FrontendOptions &Frontend,
                                       const CompileOptions &Options) const {
  std::vector<std::string> Arguments = cxxDeviceArguments();
  if (Options.PhysicalAddressing)
    Arguments.emplace_back("-DVKK_PHYSICAL_ADDRESSING=1");
  addSystemFolders(Arguments, {Frontend.ownHeaders("opencl"), Frontend.ownHeaders("cuda"),
                               llvm::StringRef(DefinitionsPath).rsplit('/').first.str()});
  addSystemFolders(Arguments, cxxLibraryFolders(Frontend));
  Arguments.insert(Arguments.end(), {"-x", "c++", DefinitionsPath});
  // Most files have no images, and need not wait for their headers.
  bool HasImages = StringRef(Definitions).contains("opencl_image") ||
                   StringRef(Definitions).contains("sampler_from");
  DefinitionsDialect Hooks(std::string(HasImages ? "#include <builtins/images.h>\n" : "") +
                           "#include <builtins.h>\nnamespace vkk::opencl {\n" + Definitions +
                           "}\n");
  Attempt Parsed = parseForDevice(Arguments, Hooks, M.getContext());
  if (!Parsed.Unit)
    return internalError("OpenCL C's built-in functions do not compile:\n" + Parsed.Messages);
  if (llvm::Linker::linkModules(M, std::move(Parsed.Unit->IR)))
    return internalError("OpenCL C's built-in functions do not link");
  return llvm::Error::success();
}

} // namespace vkkc
