#include "vkkc/IR/Builtins.h"

#include "vkkc/IR/Waiting.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace vkkc {
namespace {

/// Guarded is like Pure, but must not move out from under its condition.
enum class Effects : std::uint8_t {
  Pure,
  Guarded,
  Hidden,
  ReadsHidden,
  ReadsPointer,
  WritesPointer,
  Any,
  MayStop
};

struct Description {
  Builtin Which;
  StringLiteral Name;
  Effects Does;
  bool Collective = false;
  unsigned ConstantOperands = 0;
};

constexpr Description Descriptions[] = {
    {Builtin::Id, "id", Effects::Pure, false, 0b1},
    {Builtin::Barrier, "barrier", Effects::Any, true},
    {Builtin::SubgroupBarrier, "subgroup_barrier", Effects::Any, true},
    {Builtin::Fence, "fence", Effects::Any},
    {Builtin::SharedMemory, "shared_memory", Effects::Hidden, false, 0b11},
    {Builtin::UseOnly, "use_only", Effects::WritesPointer, false, 0b1100},
    {Builtin::Fault, "fault", Effects::MayStop},
    {Builtin::CheckIndex, "check_index", Effects::MayStop},
    {Builtin::Atomic, "atomic", Effects::Any, false, 0b10},
    // A subgroup operation depends on which lanes are active, so two are never the same value.
    {Builtin::Scan, "scan", Effects::Hidden, true, 0b11},
    {Builtin::Shuffle, "shuffle", Effects::Hidden, true, 0b1},
    {Builtin::Vote, "vote", Effects::Hidden, true, 0b1},
    {Builtin::Ballot, "ballot", Effects::Hidden, true, 0b10},
    {Builtin::Dot4, "dot4", Effects::Pure, false, 0b1100},
    {Builtin::MatrixFill, "matrix.fill", Effects::Hidden, true, 0b1},
    {Builtin::MatrixLoad, "matrix.load", Effects::ReadsPointer, true, 0b1010},
    {Builtin::MatrixStore, "matrix.store", Effects::WritesPointer, true, 0b1010},
    {Builtin::MatrixMultiplyAdd, "matrix.multiply_add", Effects::Hidden, true, 0b111},
    {Builtin::MatrixCombine, "matrix.combine", Effects::Hidden, true, 0b11},
    {Builtin::MatrixConvert, "matrix.convert", Effects::Hidden, true, 0b11},
    {Builtin::MatrixLength, "matrix.length", Effects::Pure, false, 0b1},
    {Builtin::MatrixExtract, "matrix.extract", Effects::Hidden, false, 0b1},
    {Builtin::MatrixInsert, "matrix.insert", Effects::Hidden, false, 0b1},
    {Builtin::HasWorkgroupMatrices, "has_workgroup_matrices", Effects::Pure},
    {Builtin::Rsqrt, "rsqrt", Effects::Pure},
    {Builtin::PackHalf, "pack_half", Effects::Pure},
    {Builtin::FmaIsFused, "fma_is_fused", Effects::Pure, false, 0b1},
    {Builtin::MathIsTight, "math_is_tight", Effects::Pure},
    {Builtin::HasImages, "image.exists", Effects::Pure},
    {Builtin::ImageLoad, "image.load", Effects::ReadsHidden, false, 0b1},
    {Builtin::ImageStore, "image.store", Effects::Hidden, false, 0b1},
    // A launch cannot write the texels that it reads through a texture.
    {Builtin::ImageFetch, "image.fetch", Effects::Guarded, false, 0b1},
    {Builtin::ImageSample, "image.sample", Effects::Guarded, false, 0b1},
    {Builtin::ImageGather, "image.gather", Effects::Guarded, false, 0b1000001},
    {Builtin::ImageOfObject, "image.of_object", Effects::Guarded, false, 0b1111},
    {Builtin::Input, "input", Effects::Pure, false, 0b11},
    {Builtin::Parameter, "parameter", Effects::Pure, false, 0b11},
    {Builtin::SpecConstant, "spec_constant", Effects::Pure, false, 0b1},
    {Builtin::UniformWord, "uniform_word", Effects::Guarded, false, 0b1},
    {Builtin::LaunchValue, "launch_value", Effects::Pure},
    {Builtin::PipelineValue, "pipeline_value", Effects::Pure},
    {Builtin::WideValue, "wide_value", Effects::Pure},
    {Builtin::Report, "report", Effects::MayStop},
    {Builtin::MultiplyHigh, "multiply_high", Effects::Pure},
    {Builtin::BufferLength, "buffer_length", Effects::Pure},
    {Builtin::SelectionMerge, "selection_merge", Effects::Any},
    {Builtin::SwitchMerge, "switch_merge", Effects::Any},
    {Builtin::LoopMerge, "loop_merge", Effects::Any},
};

constexpr StringLiteral MessageAttribute = "vkk.message";
constexpr StringLiteral DetailsAttribute = "vkk.details";

const Description &describe(Builtin Which) {
  return *find_if(Descriptions, [&](const Description &Entry) { return Entry.Which == Which; });
}

void setAttributes(Function &F, const Description &Entry) {
  F.setAttributes({});
  F.setDoesNotThrow();
  F.addFnAttr(Attribute::NoMerge);
  if (Entry.Collective)
    F.setConvergent();
  if (Entry.Does != Effects::MayStop)
    F.setWillReturn();
  for (llvm::Argument &Parameter : F.args())
    if (Parameter.getType()->isPointerTy())
      Parameter.addAttr(Attribute::NoCapture);
  switch (Entry.Does) {
  case Effects::Pure:
    F.setDoesNotAccessMemory();
    F.setSpeculatable();
    F.removeFnAttr(Attribute::NoMerge);
    break;
  case Effects::Guarded: F.setDoesNotAccessMemory(); break;
  case Effects::ReadsHidden:
    F.setMemoryEffects(MemoryEffects::inaccessibleMemOnly(ModRefInfo::Ref));
    break;
  case Effects::Hidden: F.setMemoryEffects(MemoryEffects::inaccessibleMemOnly()); break;
  case Effects::ReadsPointer:
    F.setMemoryEffects(MemoryEffects::argMemOnly(ModRefInfo::Ref) |
                       MemoryEffects::inaccessibleMemOnly());
    break;
  case Effects::WritesPointer: F.setMemoryEffects(MemoryEffects::inaccessibleOrArgMemOnly()); break;
  case Effects::Any:
  case Effects::MayStop: break;
  }
}

} // namespace

Builtin builtinOf(const Function &F) {
  StringRef Name = F.getName();
  if (!F.isDeclaration() || !Name.consume_front("vkk."))
    return Builtin::None;
  for (const Description &Entry : Descriptions)
    if (Name.starts_with(Entry.Name) &&
        (Name.size() == Entry.Name.size() || Name[Entry.Name.size()] == '.'))
      return Entry.Which;
  return Builtin::None;
}

Builtin builtinOf(const Value *V) {
  const auto *Call = dyn_cast<CallInst>(V);
  return Call && Call->getCalledFunction() ? builtinOf(*Call->getCalledFunction()) : Builtin::None;
}

SmallVector<CallInst *> callsOf(Function &F, Builtin Which) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (builtinOf(&I) == Which)
      Calls.push_back(cast<CallInst>(&I));
  return Calls;
}

void describeBuiltins(Module &M) {
  for (Function &F : M) {
    Builtin Which = builtinOf(F);
    if (Which == Builtin::None)
      continue;
    setAttributes(F, describe(Which));
    // Clang marks every call convergent, and every operand defined.
    for (User *U : F.users())
      if (auto *Call = dyn_cast<CallInst>(U); Call && Call->hasFnAttr(Attribute::Convergent))
        Call->setAttributes({});
  }
}

CallInst *emitBuiltin(IRBuilderBase &B, Builtin Which, Type *Result, ArrayRef<Value *> Arguments,
                      const Twine &Suffix) {
  Module &M = *B.GetInsertBlock()->getModule();
  std::string Name = ("vkk." + describe(Which).Name + Suffix).str();
  Function *Callee = M.getFunction(Name);
  if (!Callee) {
    auto Types = map_to_vector(Arguments, [](Value *V) { return V->getType(); });
    Callee = Function::Create(FunctionType::get(Result, Types, false), Function::ExternalLinkage,
                              Name, M);
    setAttributes(*Callee, describe(Which));
  }
  CallInst *Call = B.CreateCall(Callee, Arguments);
  Call->setCallingConv(Callee->getCallingConv());
  return Call;
}

CallInst *emitAtomic(IRBuilderBase &B, Value *Pointer, codes::operation Op, codes::scope Scope,
                     Value *Operand, Value *Expected, codes::order Order) {
  Type *Ty = Operand->getType();
  return emitBuiltin(B, Builtin::Atomic, Ty,
                     {Pointer, B.getInt32(unsigned(Op)), B.getInt32(unsigned(Order)),
                      B.getInt32(unsigned(Scope)), Operand,
                      Expected ? Expected : Constant::getNullValue(Ty)},
                     Twine(Ty->isIntegerTy() ? ".i" : ".f") + Twine(Ty->getScalarSizeInBits()));
}

CallInst *emitParameter(IRBuilderBase &B, Location At) {
  return emitBuiltin(B, Builtin::Parameter, B.getInt32Ty(),
                     {B.getInt32(At.Offset), B.getInt1(At.In == Location::Space::Spill)});
}

Location parameterLocation(const CallInst &Call) {
  return {constantOperand<Location::Space>(Call, 1), constantOperand<uint32_t>(Call, 0)};
}

CallInst *emitReport(IRBuilderBase &B, StringRef Message,
                     ArrayRef<std::pair<StringRef, Value *>> Details) {
  SmallVector<Value *, 2> Values(2, B.getInt64(0));
  for (auto [Index, Detail] : enumerate(Details))
    Values[Index] = B.CreateSExtOrTrunc(Detail.second, B.getInt64Ty());
  CallInst *Call = emitBuiltin(B, Builtin::Report, B.getVoidTy(), Values);
  Call->addFnAttr(Attribute::get(B.getContext(), MessageAttribute, Message));
  Call->addFnAttr(
      Attribute::get(B.getContext(), DetailsAttribute, join(make_first_range(Details), ",")));
  return Call;
}

StringRef reportMessage(const CallInst &Report) {
  return Report.getFnAttr(MessageAttribute).getValueAsString();
}

std::vector<std::string> reportDetailNames(const CallInst &Report) {
  SmallVector<StringRef> Names;
  Report.getFnAttr(DetailsAttribute).getValueAsString().split(Names, ',', -1, false);
  return {Names.begin(), Names.end()};
}

bool isCollective(const Instruction &I) {
  Builtin Which = builtinOf(&I);
  return Which != Builtin::None && describe(Which).Collective;
}

bool goesOnAfterFaults(Function &Entry) {
  return !callsOf(Entry, Builtin::Report).empty() && waitsForOthers(Entry);
}

unsigned componentBytes(codes::matrix_component Component) {
  using enum codes::matrix_component;
  if (Component == i8 || Component == u8)
    return 1;
  return Component == f16 || Component == bf16 ? 2 : 4;
}

unsigned constantOperandMask(Builtin Which) { return describe(Which).ConstantOperands; }

} // namespace vkkc
