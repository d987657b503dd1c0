#include "DataTypes.h"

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
  if (Ty->isPointerType() || Ty->isReferenceType() || Ty->isNullPtrType())
    return Kind::Address;
  if (Ty->isBooleanType())
    return Kind::Bool;
  if (Ty->isFloat16Type() || Ty->isHalfType() || isNamed(Ty, "vkk", "half") ||
      isNamed(Ty, "", "__half"))
    return Kind::Float16;
  if (isNamed(Ty, "vkk", "bfloat16") || isNamed(Ty, "", "__nv_bfloat16"))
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
Error addFields(const RecordDecl &Record, uint64_t StartBit, ASTContext &Context, Copies Allowed,
                std::vector<Field> &Fields) {
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    for (const CXXBaseSpecifier &Base : Class->bases()) {
      const CXXRecordDecl *BaseRecord = Base.getType()->getAsCXXRecordDecl();
      if (Base.isVirtual())
        return unsupported(Base.getType(), Context, "is a virtual base");
      uint64_t Bit = StartBit + Context.toBits(Layout.getBaseClassOffset(BaseRecord));
      if (Error Failed = addFields(*BaseRecord, Bit, Context, Allowed, Fields))
        return Failed;
    }
  for (const FieldDecl *Member : Record.fields()) {
    uint64_t Bit = StartBit + Layout.getFieldOffset(Member->getFieldIndex());
    if (Member->isUnnamedBitField() || Member->isZeroSize(Context) ||
        (Allowed == Copies::AnyClass && Member->getType()->isIncompleteArrayType()))
      continue;
    if (Member->isAnonymousStructOrUnion()) {
      if (Error Failed =
              addFields(*Member->getType()->getAsRecordDecl(), Bit, Context, Allowed, Fields))
        return Failed;
      continue;
    }
    Expected<DataType> Type = describeType(Member->getType(), Context, Allowed);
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
  if (Scope.empty())
    return Record->getDeclContext()->getRedeclContext()->isTranslationUnit();
  const auto *Namespace = dyn_cast<NamespaceDecl>(Record->getDeclContext());
  while (Namespace && Namespace->isInline())
    Namespace = dyn_cast<NamespaceDecl>(Namespace->getParent());
  return Namespace && Namespace->getName() == Scope &&
         Namespace->getParent()->getRedeclContext()->isTranslationUnit();
}

const TemplateArgument &templateArgument(QualType Ty, unsigned Index) {
  return cast<ClassTemplateSpecializationDecl>(Ty->getAsCXXRecordDecl())->getTemplateArgs()[Index];
}

Expected<DataType> describeType(QualType Ty, ASTContext &Context, Copies Allowed) {
  bool TakesAny = Allowed == Copies::AnyClass;
  if (Ty->isIncompleteType())
    return unsupported(Ty, Context, "has no known size");
  if (Ty->isMemberPointerType() ||
      (!TakesAny && (Ty->isFunctionPointerType() || Ty->isReferenceType() || Ty->isNullPtrType())))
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
    Expected<DataType> Element = describeType(Shape->first, Context, Allowed);
    if (!Element)
      return Element;
    Result.Is = Kind::Array;
    Result.Count = Shape->second;
    Result.Fields.push_back({"", 0, std::move(*Element)});
    return Result;
  }
  const RecordDecl *Record = Ty->getAsRecordDecl();
  if (!Record)
    return unsupported(Ty, Context, "has no layout that host and device share");
  if (!TakesAny && !Ty.isTriviallyCopyableType(Context) && !isNamed(Ty, "std", "pair"))
    return unsupported(Ty, Context, "is not trivially copyable");
  Result.Is = Kind::Struct;
  Result.Name = spelling(Ty.getCanonicalType().getUnqualifiedType(), Context);
  if (Error Failed = addFields(*Record, 0, Context, Allowed, Result.Fields))
    return Failed;
  return Result;
}

} // namespace vkkc
