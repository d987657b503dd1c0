#include "Cxx/Signatures.h"

#include "Cxx/Attributes.h"
#include "DataTypes.h"
#include "Errors.h"
#include "Parameters.h"

#include <clang/Lex/Preprocessor.h>

using namespace clang;

namespace vkkc {
namespace {

bool classifyImage(QualType Ty, Argument &Result) {
  using enum Argument::Kind;
  using enum Argument::Layering;
  constexpr std::tuple<StringRef, Argument::Kind, Argument::Layering> Images[] = {
      {"image", Image, Single},
      {"image_array", Image, Array},
      {"texture", Texture, Single},
      {"texture_array", Texture, Array},
      {"texture_cube", Texture, Cube}};
  for (auto [Name, Is, Layers] : Images) {
    if (!isNamed(Ty, "vkk", Name))
      continue;
    Result.Is = Is;
    Result.Layers = Layers;
    Result.Rank = Layers == Cube ? 2 : templateArgument(Ty, 1).getAsIntegral().getZExtValue();
    return true;
  }
  return false;
}

/// Fills in how the parameter is passed, and returns the type of its value or elements.
QualType classify(QualType Ty, Argument &Result) {
  if (Ty->isPointerType()) {
    Result.Is = Argument::Kind::Pointer;
    Result.Restrict = Ty.isRestrictQualified();
    return Ty->getPointeeType();
  }
  if (isNamed(Ty, "vkk", "view")) {
    Result.Is = Argument::Kind::View;
    Result.Rank = templateArgument(Ty, 1).getAsIntegral().getZExtValue();
    QualType Layout = templateArgument(Ty, 2).getAsType();
    if (isNamed(Layout, "vkk", "column_major"))
      Result.Layout = Argument::Order::ColumnMajor;
    else if (isNamed(Layout, "vkk", "strided"))
      Result.Layout = Argument::Order::Strided;
  } else if (isNamed(Ty, "vkk", "spec")) {
    Result.Is = Argument::Kind::Spec;
  } else if (isNamed(Ty, "vkk", "shared_view")) {
    Result.Is = Argument::Kind::SharedView;
  } else if (isNamed(Ty, "vkk", "sampler")) {
    Result.Is = Argument::Kind::Sampler;
    return Ty->getAsRecordDecl()->getASTContext().UnsignedIntTy;
  } else if (!classifyImage(Ty, Result)) {
    return Ty;
  }
  return templateArgument(Ty, 0).getAsType();
}

bool hasPhysicalAddresses(const Sema &S) { return S.PP.isMacroDefined("VKK_PHYSICAL_ADDRESSING"); }

void makeUniformBuffer(Argument &Result, const AnnotateAttr &Attribute, Sema &S) {
  if (Result.Is != Argument::Kind::Value ||
      (Result.Type.Is != DataType::Kind::Struct && Result.Type.Is != DataType::Kind::Array))
    return reportError(S.Diags, Attribute.getLocation(),
                       "'vkk::uniform_buffer' applies only to a struct that is passed by value");
  if (Result.Type.Size > MaxUniformBytes)
    reportError(S.Diags, Attribute.getLocation(),
                "a uniform buffer has at most " + Twine(MaxUniformBytes) + " bytes, and '" +
                    Result.Name + "' has " + Twine(Result.Type.Size) + "; take a pointer to it");
  Result.Is = Argument::Kind::UniformBuffer;
  Result.Rank = 0;
  Result.ReadOnly = Result.Restrict = true;
}

Argument readParameter(const ParmVarDecl &Parameter, Sema &S) {
  Argument Result;
  Result.Name = parameterName(Parameter);
  auto Refuse = [&](const Twine &Reason) { refuseParameter(Parameter, Reason); };
  if (Parameter.getType()->isReferenceType()) {
    Refuse("it is a reference; take a value, a pointer or a vkk::view");
    return Result;
  }

  QualType Element = classify(Parameter.getType(), Result);
  // A template that the kernel only points to has not been instantiated yet.
  (void)S.isCompleteType(Parameter.getLocation(), Element);
  if (llvm::Expected<DataType> Type = describeType(Element, S.Context))
    Result.Type = std::move(*Type);
  else
    Refuse(toString(Type.takeError()));
  if (!hasPhysicalAddresses(S))
    refusePointersIn(Result.Type, Parameter);
  if (Result.Rank > MaxRank)
    Refuse("it has " + Twine(Result.Rank) + " axes, and a parameter may have " + Twine(MaxRank));
  if (Result.Is == Argument::Kind::Spec && !Element->isScalarType())
    Refuse("a vkk::spec holds an integer, a float or a bool");

  Result.ReadOnly = Result.Is == Argument::Kind::Texture ||
                    (hasMemory(Result) && S.Context.getBaseElementType(Element).isConstQualified());
  if (const AnnotateAttr *Uniform = findAttribute(Parameter, "uniform_buffer"))
    makeUniformBuffer(Result, *Uniform, S);
  if (const AnnotateAttr *Explicit = findAttribute(Parameter, "binding")) {
    std::vector<uint32_t> Numbers = integerArguments(*Explicit, 0, 65535, S);
    if (!isBuffer(Result) && !isResource(Result))
      reportError(S.Diags, Explicit->getLocation(),
                  "'vkk::binding' applies only to a pointer, a view, an image, a sampler or a "
                  "uniform buffer");
    else if (Numbers[0] > 31)
      reportError(S.Diags, Explicit->getLocation(), "no device has a descriptor set above 31");
    else
      Result.BoundAt = Binding{Numbers[0], Numbers[1]};
  }
  return Result;
}

void checkBindings(const FunctionDecl &Function, ArrayRef<Argument> Arguments, Sema &S) {
  std::map<Binding, std::string> Taken;
  for (auto [Parameter, Described] : llvm::zip(Function.parameters(), Arguments))
    if (const std::optional<Binding> &Explicit = Described.BoundAt)
      if (auto [Holder, IsFree] = Taken.emplace(*Explicit, Described.Name); !IsFree)
        reportError(S.Diags, Parameter->getLocation(),
                    "'" + Described.Name + "' has the same binding as '" + Holder->second + "'");
}

void readSizes(const FunctionDecl &Function, Kernel &Description, Sema &S) {
  if (const AnnotateAttr *Attribute = findAttribute(Function, "workgroup_size")) {
    std::vector<uint32_t> Size = integerArguments(*Attribute, 1, 65535, S);
    Size.resize(3, 1);
    Description.FixedWorkgroupSize = {Size[0], Size[1], Size[2]};
  }
  if (const AnnotateAttr *Attribute = findAttribute(Function, "subgroup_size")) {
    uint32_t Size = integerArguments(*Attribute, 1, 128, S)[0];
    if (!llvm::isPowerOf2_32(Size))
      reportError(S.Diags, Attribute->getLocation(), "a subgroup size must be a power of two");
    Description.SubgroupSize = Size;
  }
}

} // namespace

SourceKernel readSignature(const FunctionDecl &Function, std::string Name, Sema &S) {
  SourceKernel Result;
  Kernel &Description = Result.Description;
  Description.Name = std::move(Name);
  auto Refuse = [&](const Twine &Reason) {
    reportError(S.Diags, Function.getLocation(), "kernel '" + Description.Name + "' " + Reason);
  };
  if (!Function.getReturnType()->isVoidType())
    Refuse("must return void; write results through a pointer or view parameter");
  if (Function.isVariadic())
    Refuse("cannot take a variable number of arguments");
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function); Method && Method->isInstance())
    Refuse("cannot be a non-static member function");

  for (const ParmVarDecl *Parameter : Function.parameters())
    addArgument(Description, readParameter(*Parameter, S));
  checkBindings(Function, Description.Arguments, S);
  assignFreeBindings(Description, hasPhysicalAddresses(S));
  readSizes(Function, Description, S);
  if (findAttribute(Function, "array_kernel")) {
    Description.Is = Kernel::Kind::Array;
    for (StringRef Other : {"kernel", "workgroup_size", "subgroup_size"})
      if (findAttribute(Function, Other))
        Refuse("is an array kernel, so it cannot have the attribute 'vkk::" + Other + "'");
    for (const Argument &Parameter : Description.Arguments)
      if (Parameter.Is == Argument::Kind::SharedView)
        Refuse("is an array kernel, so it cannot take a vkk::shared_view");
      else if (isResource(Parameter))
        Refuse("is an array kernel, so it cannot take an image, a sampler or a uniform buffer");
  }
  Result.FastMath = findAttribute(Function, "fast_math") != nullptr;
  return Result;
}

} // namespace vkkc
