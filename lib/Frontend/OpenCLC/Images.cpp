#include "OpenCLC/Images.h"

#include "vkkc/IR/Images.h"

#include <llvm/IR/InstIterator.h>

using namespace clang;

namespace vkkc {
namespace {

llvm::Type *lowered(llvm::Type *Ty) {
  if (auto *Signature = dyn_cast<llvm::FunctionType>(Ty))
    return llvm::FunctionType::get(lowered(Signature->getReturnType()),
                                   llvm::map_to_vector(Signature->params(), lowered),
                                   Signature->isVarArg());
  if (!Ty->isTargetExtTy())
    return Ty;
  if (Ty->getTargetExtName() == "spirv.Sampler")
    return llvm::Type::getInt32Ty(Ty->getContext());
  return Ty->getTargetExtName() == "spirv.Image" ? llvm::PointerType::get(Ty->getContext(), 0) : Ty;
}

void lowerSignature(llvm::Function &Old) {
  auto *New = llvm::Function::Create(cast<llvm::FunctionType>(lowered(Old.getFunctionType())),
                                     Old.getLinkage(), Old.getAddressSpace());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  New->copyAttributesFrom(&Old);
  New->copyMetadata(&Old, 0);
  New->takeName(&Old);
  New->splice(New->end(), &Old);
  for (auto [From, To] : llvm::zip(Old.args(), New->args())) {
    From.mutateType(To.getType());
    From.replaceAllUsesWith(&To);
  }
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

} // namespace

std::optional<Argument> describeImageType(QualType Ty) {
  Argument Result;
  if (Ty->isSamplerT()) {
    Result.Is = Argument::Kind::Sampler;
    Result.Type.Is = DataType::Kind::UInt32;
    return Result;
  }
  if (!Ty->isImageType())
    return std::nullopt;
  // Such as "__read_only image2d_array_t".
  auto [Access, Name] =
      Ty->castAs<BuiltinType>()->getName(PrintingPolicy(LangOptions())).split(" image");
  StringRef Suffix = Name.drop_front(2);
  if (Suffix != "_t" && Suffix != "_array_t")
    return std::nullopt;
  Result.ReadOnly = Access == "__read_only";
  Result.Is = Result.ReadOnly ? Argument::Kind::Texture : Argument::Kind::Image;
  Result.Rank = Name.front() - '0';
  Result.Layers = Suffix == "_t" ? Argument::Layering::Single : Argument::Layering::Array;
  Result.Type = unknownTexelType();
  return Result;
}

void lowerImageTypes(llvm::Module &M) {
  for (llvm::Function &F : llvm::make_early_inc_range(M)) {
    for (llvm::Instruction &I : instructions(F)) {
      if (auto *Call = dyn_cast<llvm::CallInst>(&I))
        Call->mutateFunctionType(cast<llvm::FunctionType>(lowered(Call->getFunctionType())));
      else if (auto *Variable = dyn_cast<llvm::AllocaInst>(&I))
        Variable->setAllocatedType(lowered(Variable->getAllocatedType()));
      else
        I.mutateType(lowered(I.getType()));
    }
    if (lowered(F.getFunctionType()) != F.getFunctionType())
      lowerSignature(F);
  }
}

} // namespace vkkc
