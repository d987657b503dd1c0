#include "Cxx/DataTypes.h"

#include <clang/AST/RecordLayout.h>

using namespace clang;
using llvm::Error;
using llvm::Expected;

namespace vkkc {
namespace {

using Kind = DataType::Kind;

std::string spelling(QualType Ty, const ASTContext &Context) {
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.AnonymousTagLocations = false; // They hold the source's path.
  return Ty.getAsString(Policy);
}

Error unsupported(QualType Ty, const ASTContext &Context, const llvm::Twine &Reason) {
  return llvm::createStringError("'" + spelling(Ty, Context) + "' " + Reason);
}

std::optional<Kind> scalarKind(QualType Ty, const ASTContext &Context) {
  if (Ty->isPointerType())
    return Kind::Address;
  if (Ty->isBooleanType())
    return Kind::Bool;
  if (Ty->isFloat16Type() || isNamed(Ty, "vkk", "half"))
    return Kind::Float16;
  if (isNamed(Ty, "vkk", "bfloat16"))
    return Kind::BFloat16;
  if (Ty->isSpecificBuiltinType(BuiltinType::Float))
    return Kind::Float32;
  if (Ty->isSpecificBuiltinType(BuiltinType::Double))
    return Kind::Float64;
  if (Ty->isBuiltinType() && Ty->isIntegerType() && Context.getTypeSize(Ty) <= 64) {
    Kind Narrowest = Ty->isSignedIntegerType() ? Kind::Int8 : Kind::UInt8;
    return Kind(unsigned(Narrowest) + llvm::Log2_64(Context.getTypeSize(Ty) / 8));
  }
  QualType Part;
  if (const auto *Complex = Ty->getAs<ComplexType>())
    Part = Complex->getElementType();
  else if (isNamed(Ty, "std", "complex"))
    Part = templateArgument(Ty, 0).getAsType();
  if (!Part.isNull() && Part->isSpecificBuiltinType(BuiltinType::Float))
    return Kind::Complex64;
  if (!Part.isNull() && Part->isSpecificBuiltinType(BuiltinType::Double))
    return Kind::Complex128;
  return std::nullopt;
}

std::optional<std::pair<QualType, uint64_t>> arrayShape(QualType Ty, const ASTContext &Context) {
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Ty))
    return {{Array->getElementType(), Array->getZExtSize()}};
  if (const auto *Vector = Ty->getAs<VectorType>(); Vector && !Ty->isExtVectorBoolType())
    return {{Vector->getElementType(), Vector->getNumElements()}};
  if (isNamed(Ty, "std", "array") || isNamed(Ty, "vkk", "vec"))
    return {{templateArgument(Ty, 0).getAsType(),
             templateArgument(Ty, 1).getAsIntegral().getZExtValue()}};
  return std::nullopt;
}

/// The fields of bases and of anonymous members count as the record's own.
Error addFields(const CXXRecordDecl &Record, uint64_t StartBit, ASTContext &Context,
                std::vector<Field> &Fields) {
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
  for (const CXXBaseSpecifier &Base : Record.bases()) {
    const CXXRecordDecl *BaseRecord = Base.getType()->getAsCXXRecordDecl();
    if (Error Failed =
            addFields(*BaseRecord, StartBit + Context.toBits(Layout.getBaseClassOffset(BaseRecord)),
                      Context, Fields))
      return Failed;
  }
  for (const FieldDecl *Member : Record.fields()) {
    uint64_t Bit = StartBit + Layout.getFieldOffset(Member->getFieldIndex());
    if (Member->isUnnamedBitField() || Member->isZeroSize(Context))
      continue;
    if (Member->isAnonymousStructOrUnion()) {
      if (Error Failed = addFields(*Member->getType()->getAsCXXRecordDecl(), Bit, Context, Fields))
        return Failed;
      continue;
    }
    Expected<DataType> Type = describeType(Member->getType(), Context);
    if (!Type)
      return llvm::createStringError("in field '" + Member->getName() + "', " +
                                     toString(Type.takeError()));
    Field Next{Member->getName().str(), uint32_t(Bit / 8), std::move(*Type)};
    if (Member->isBitField()) {
      Next.BitOffset = Bit % 8;
      Next.BitWidth = std::min(Member->getBitWidthValue(Context), Next.Type.Size * 8);
    }
    // A base may have a field of the same name.
    while (llvm::any_of(Fields, [&](const Field &Other) { return Other.Name == Next.Name; }))
      Next.Name += '_';
    Fields.push_back(std::move(Next));
  }
  return Error::success();
}

} // namespace

bool isNamed(QualType Ty, StringRef Scope, StringRef Name) {
  const CXXRecordDecl *Record = Ty->getAsCXXRecordDecl();
  if (!Record || !Record->getIdentifier() || Record->getName() != Name)
    return false;
  const auto *Namespace = dyn_cast<NamespaceDecl>(Record->getDeclContext());
  while (Namespace && Namespace->isInline())
    Namespace = dyn_cast<NamespaceDecl>(Namespace->getParent());
  return Namespace && Namespace->getName() == Scope &&
         Namespace->getParent()->getRedeclContext()->isTranslationUnit();
}

const TemplateArgument &templateArgument(QualType Ty, unsigned Index) {
  return cast<ClassTemplateSpecializationDecl>(Ty->getAsCXXRecordDecl())->getTemplateArgs()[Index];
}

Expected<DataType> describeType(QualType Ty, ASTContext &Context) {
  if (Ty->isIncompleteType())
    return unsupported(Ty, Context, "has no known size");
  if (Ty->isFunctionPointerType() || Ty->isReferenceType() || Ty->isMemberPointerType())
    return unsupported(Ty, Context,
                       "is an address in the host's program, which means nothing on the device");
  if (const auto *Enum = Ty->getAs<EnumType>())
    return describeType(Enum->getDecl()->getIntegerType(), Context);

  DataType Result;
  Result.Size = Context.getTypeSizeInChars(Ty).getQuantity();
  Result.Alignment = Context.getTypeAlignInChars(Ty.getCanonicalType()).getQuantity();
  if (std::optional<Kind> Scalar = scalarKind(Ty, Context)) {
    Result.Is = *Scalar;
    return Result;
  }
  if (auto Shape = arrayShape(Ty, Context)) {
    Expected<DataType> Element = describeType(Shape->first, Context);
    if (!Element)
      return Element;
    Result.Is = Kind::Array;
    Result.Count = Shape->second;
    Result.Fields.push_back({"", 0, std::move(*Element)});
    return Result;
  }
  const CXXRecordDecl *Record = Ty->getAsCXXRecordDecl();
  if (!Record)
    return unsupported(Ty, Context, "has no layout that host and device share");
  if (!Ty.isTriviallyCopyableType(Context) && !isNamed(Ty, "std", "pair"))
    return unsupported(Ty, Context, "is not trivially copyable");
  Result.Is = Kind::Struct;
  Result.Name = spelling(Ty.getCanonicalType().getUnqualifiedType(), Context);
  if (Error Failed = addFields(*Record, 0, Context, Result.Fields))
    return Failed;
  return Result;
}

} // namespace vkkc
