#include "vkkc/IR/Entry.h"

#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace vkkc {
namespace {

constexpr StringLiteral RoleAttribute = "vkk.role";
constexpr StringLiteral PositionAttribute = "vkk.argument";
/// Not LLVM's `readonly`, which would promise that no other argument writes the memory either.
constexpr StringLiteral ConstAttribute = "vkk.const";
constexpr StringLiteral ScheduledAttribute = "vkk.scheduled";
constexpr StringLiteral PhysicalNote = "vkk.physical_addresses";

constexpr std::pair<BufferRole, StringLiteral> RoleSpellings[] = {
    {BufferRole::Argument, "argument"},     {BufferRole::Uniform, "uniform"},
    {BufferRole::Scratch, "scratch"},       {BufferRole::AnyDeviceMemory, "any_device_memory"},
    {BufferRole::Restricted, "restricted"}, {BufferRole::Service, "service"},
};

StringRef attributeOf(const Value *V, StringRef Name) {
  const auto *Buffer = dyn_cast<llvm::Argument>(V);
  if (!Buffer)
    return "";
  AttributeList All = Buffer->getParent()->getAttributes();
  return All.getParamAttr(Buffer->getArgNo(), Name).getValueAsString();
}

} // namespace

std::optional<BufferRole> roleOf(const Value *V) {
  StringRef Given = attributeOf(V, RoleAttribute);
  for (auto [Role, Spelling] : RoleSpellings)
    if (Spelling == Given)
      return Role;
  return std::nullopt;
}

void setRole(llvm::Argument &Buffer, BufferRole Role) {
  for (auto [Each, Spelling] : RoleSpellings)
    if (Each == Role)
      Buffer.addAttr(Attribute::get(Buffer.getContext(), RoleAttribute, Spelling));
}

void setArgument(llvm::Argument &Buffer, unsigned Position) {
  setRole(Buffer, BufferRole::Argument);
  Buffer.addAttr(Attribute::get(Buffer.getContext(), PositionAttribute, std::to_string(Position)));
}

const Argument *argumentOf(const Value *V, const Kernel &Description) {
  unsigned Position = 0;
  if (attributeOf(V, PositionAttribute).getAsInteger(10, Position))
    return nullptr;
  return &Description.Arguments.at(Position);
}

llvm::Argument *bufferOf(Function &Entry, const Argument &Parameter, const Kernel &Description) {
  return find_if(Entry.args(), [&](const llvm::Argument &Buffer) {
    return argumentOf(&Buffer, Description) == &Parameter;
  });
}

llvm::Argument *bufferWithRole(Function &Entry, BufferRole Role) {
  for (llvm::Argument &Buffer : Entry.args())
    if (roleOf(&Buffer) == Role)
      return &Buffer;
  return nullptr;
}

Function *cloneWithScratch(Function &Entry) {
  SmallVector<Type *> Buffers(Entry.arg_size() + 1, PointerType::get(Entry.getContext(), 0));
  Function *Copy = Function::Create(FunctionType::get(Entry.getReturnType(), Buffers, false),
                                    Entry.getLinkage(), Entry.getName(), Entry.getParent());
  ValueToValueMapTy Mapping;
  for (auto [Old, New] : zip(Entry.args(), Copy->args())) {
    New.setName(Old.getName());
    Mapping[&Old] = &New;
  }
  SmallVector<ReturnInst *> Returns;
  CloneFunctionInto(Copy, &Entry, Mapping, CloneFunctionChangeType::LocalChangesOnly, Returns);
  llvm::Argument &Scratch = *Copy->getArg(Entry.arg_size());
  setRole(Scratch, BufferRole::Scratch);
  Scratch.addAttr(Attribute::NoAlias);
  return Copy;
}

bool hasScheduledStatements(const Function &F) { return F.hasFnAttribute(ScheduledAttribute); }

void setScheduledStatements(Function &F, bool AreScheduled) {
  AreScheduled ? F.addFnAttr(ScheduledAttribute) : F.removeFnAttr(ScheduledAttribute);
}

void markReadOnly(llvm::Argument &Buffer) {
  Buffer.addAttr(Attribute::get(Buffer.getContext(), ConstAttribute));
}

bool isMarkedReadOnly(const llvm::Argument &Buffer) {
  return Buffer.getParent()->getAttributes().hasParamAttr(Buffer.getArgNo(), ConstAttribute);
}

void usePhysicalAddresses(Module &M) { M.getOrInsertNamedMetadata(PhysicalNote); }

bool hasPhysicalAddresses(const Module &M) { return M.getNamedMetadata(PhysicalNote) != nullptr; }

bool isDeviceMemory(const Value *Root) {
  std::optional<BufferRole> Role = roleOf(Root);
  return Role && Role != BufferRole::Scratch && Role != BufferRole::Service &&
         Role != BufferRole::Uniform &&
         hasPhysicalAddresses(*cast<llvm::Argument>(Root)->getParent()->getParent());
}

} // namespace vkkc
