// Moves a lowered kernel into a module of its own, in the form that Clang gives OpenCL C, and hands
// that to SPIRV-LLVM-Translator.

#include "MemoryOrder.h"
#include "OpenCL/OpenCLFences.h"
#include "OpenCL/OpenCLLines.h"
#include "OpenCL/OpenCLSubgroups.h"
#include "OpenCL/Translator.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/SPIRV/Printer.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace vkkc {
namespace {

using codes::operation;

enum AddressSpace : uint8_t { GlobalSpace = 1, ConstantSpace = 2, LocalSpace = 3 };

AtomicRMWInst::BinOp readModifyWrite(operation Which) {
  switch (Which) {
  case operation::add: return AtomicRMWInst::Add;
  case operation::sub: return AtomicRMWInst::Sub;
  case operation::min: return AtomicRMWInst::Min;
  case operation::max: return AtomicRMWInst::Max;
  case operation::unsigned_min: return AtomicRMWInst::UMin;
  case operation::unsigned_max: return AtomicRMWInst::UMax;
  case operation::bit_and: return AtomicRMWInst::And;
  case operation::load:
  case operation::bit_or: return AtomicRMWInst::Or;
  case operation::bit_xor: return AtomicRMWInst::Xor;
  default: return AtomicRMWInst::Xchg;
  }
}

class KernelMover {
public:
  KernelMover(Module &Into, const PrintRequest &Request, bool HasSingleLanes, PrintedModule &Result)
      : Into(Into), Request(Request), HasSingleLanes(HasSingleLanes), Result(Result),
        B(Into.getContext()) {}

  Error move(Function &Entry) {
    declareKernel(Entry);
    orderAtomicsByFences(Entry);
    for (Instruction *I : snapshot(Entry)) {
      noteFeatures(*I);
      if (isMatrixOperation(builtinOf(I)))
        return errorAt(
            *I, "OpenCL has no cooperative matrices; compile this kernel for a Vulkan target only");
    }
    if (Request.DebugInfo)
      moveLines(Entry, *Moved);
    else
      stripDebugInfo(Entry);
    Moved->splice(Moved->end(), &Entry);
    for (Instruction *I : snapshot(*Moved)) {
      B.SetInsertPoint(I);
      I->dropUnknownNonDebugMetadata();
      I->dropPoisonGeneratingFlags();
      if (auto *Step = dyn_cast<GetElementPtrInst>(I))
        moveAddress(*Step);
      else if (auto *Call = dyn_cast<CallInst>(I))
        moveCall(*Call);
      else if (isa<PHINode>(I) && Request.Plan.needs(Workaround::ZeroUndefinedPhis))
        zeroUndefinedOperands(*I);
    }
    return Error::success();
  }

private:
  /// PoCL copies the code after a barrier for each way into it, and turns phis into variables. It
  /// crashes on one that is only ever given undefined values.
  static void zeroUndefinedOperands(Instruction &Phi) {
    for (Use &Operand : Phi.operands())
      if (isa<UndefValue>(Operand))
        Operand = Constant::getNullValue(Phi.getType());
  }

  void noteFeatures(const Instruction &I) {
    auto Require = [&](const char *Extension) {
      if (!Result.Features.contains(Extension))
        Result.Features[Extension] = CallChain::of(I);
    };
    if (std::optional<SubgroupCall> Subgroup = subgroupCallFor(I); Subgroup && !HasSingleLanes) {
      Require("cl_khr_subgroups");
      Require(Subgroup->Extension);
    }
    if (I.getType()->getScalarType()->isDoubleTy())
      Require("cl_khr_fp64");
    if (I.getType()->getScalarType()->isHalfTy())
      Require("cl_khr_fp16");
    if (builtinOf(&I) == Builtin::Atomic && I.getType()->isIntegerTy(64)) {
      Require("cl_khr_int64_base_atomics");
      Require("cl_khr_int64_extended_atomics");
    }
  }

  void declareKernel(Function &Entry) {
    const Kernel &Description = Request.Description;
    // In the order that docs/manifest.md gives.
    SmallVector<Type *> Parameters;
    SmallVector<std::pair<llvm::Argument *, unsigned>> Buffers;
    auto AddBuffer = [&](llvm::Argument *Buffer) {
      Buffers.emplace_back(Buffer, Parameters.size());
      Parameters.push_back(B.getPtrTy(GlobalSpace));
    };
    for (const Argument &Parameter : make_filter_range(Description.Arguments, hasMemory))
      AddBuffer(bufferOf(Entry, Parameter, Description));
    for (auto [Position, Parameter] : enumerate(Description.Arguments)) {
      if (Parameter.Is != Argument::Kind::SharedView)
        continue;
      SharedViews[Position] = Parameters.size();
      Parameters.push_back(B.getPtrTy(LocalSpace));
    }
    if (Description.Scratch)
      AddBuffer(bufferWithRole(Entry, BufferRole::Scratch));
    if (Description.ServiceBuffer)
      AddBuffer(serviceBuffer(Entry));
    FirstWord = Parameters.size();
    Parameters.append(Request.Form.PushBytes / 4, B.getInt32Ty());
    Moved = Function::Create(FunctionType::get(B.getVoidTy(), Parameters, false),
                             Function::ExternalLinkage, Request.Form.EntryPoint, Into);
    Moved->setCallingConv(CallingConv::SPIR_KERNEL);
    for (auto [Buffer, Position] : Buffers) {
      Roots[Buffer] = Moved->getArg(Position);
      if (roleOf(Buffer) != BufferRole::Service)
        Roots[Buffer]->setName(Buffer->getName());
    }
    if (const auto &Size = Description.FixedWorkgroupSize)
      Moved->setMetadata("reqd_work_group_size", numbers(*Size));
    // The translator makes the standard mode SubgroupSize of this.
    if (std::optional<uint32_t> Lanes = Description.SubgroupSize) {
      Moved->setMetadata("intel_reqd_sub_group_size", numbers(*Lanes));
      Result.Features["cl_khr_subgroups"] = CallChain::of(*Entry.getEntryBlock().getTerminator());
    }
    Into.getOrInsertNamedMetadata("opencl.ocl.version")->addOperand(numbers({2, 0}));
  }

  MDNode *numbers(ArrayRef<uint32_t> Values) {
    return MDNode::get(B.getContext(), map_to_vector(Values, [&](uint32_t Number) -> Metadata * {
                         return ConstantAsMetadata::get(B.getInt32(Number));
                       }));
  }

  Value *movedRoot(Value *Root) {
    auto *Array = dyn_cast<GlobalVariable>(Root);
    Value *&Known = Roots[Root];
    if (Known || !Array)
      return Known ? Known : Root;
    if (std::optional<unsigned> Position = sharedViewPosition(Root))
      return Known = Moved->getArg(SharedViews[*Position]);
    // PoCL tells a kernel's local arrays by this prefix.
    std::string Prefix =
        Request.Plan.needs(Workaround::PrefixLocalArrays) ? Request.Form.EntryPoint + "." : "";
    auto *Copy = new GlobalVariable(
        Into, Array->getValueType(), Array->isConstant(), GlobalValue::InternalLinkage,
        Array->getInitializer(), Prefix + Array->getName().split('.').first, nullptr,
        GlobalValue::NotThreadLocal, isSharedArray(Array) ? LocalSpace : ConstantSpace);
    Copy->setAlignment(Align(Address::MaxScale));
    return Known = Copy;
  }

  void moveAddress(GetElementPtrInst &Step) {
    Value *Root = movedRoot(Step.getPointerOperand());
    if (auto *Private = dyn_cast<AllocaInst>(Root))
      Private->setAlignment(Align(Address::MaxScale));
    // Indices are unsigned.
    SmallVector<Value *> Indices{B.CreateZExt(Step.getOperand(2), B.getInt64Ty())};
    append_range(Indices, drop_begin(Step.operands(), 3));
    Type *Indexed = Step.getSourceElementType();
    if (isa<llvm::Argument>(Root))
      Indexed = Indexed->getArrayElementType();
    else
      Indices.insert(Indices.begin(), B.getInt64(0));
    // The type changes with the address space, which replaceAllUsesWith refuses.
    Step.use_begin()->set(B.Insert(GetElementPtrInst::Create(Indexed, Root, Indices)));
    Step.eraseFromParent();
  }

  Value *callOpenCL(StringRef Symbol, Type *Returns, ArrayRef<Value *> Arguments) {
    auto Types = map_to_vector(Arguments, [](Value *V) { return V->getType(); });
    CallInst *Call = B.CreateCall(
        Into.getOrInsertFunction(Symbol, FunctionType::get(Returns, Types, false)), Arguments);
    Call->setCallingConv(CallingConv::SPIR_FUNC);
    Call->getCalledFunction()->setCallingConv(CallingConv::SPIR_FUNC);
    return Call;
  }

  Value *atomic(CallInst &Call) {
    auto Which = constantOperand<operation>(Call, AtomicOp);
    constexpr AtomicOrdering Order = AtomicOrdering::Monotonic;
    Value *Pointer = Call.getArgOperand(AtomicPointer);
    Value *Operand = Which == operation::load ? Constant::getNullValue(Call.getType())
                                              : Call.getArgOperand(AtomicValue);
    Align Alignment(Call.getType()->getScalarSizeInBits() / 8);
    if (Which == operation::compare_exchange)
      return B.CreateExtractValue(B.CreateAtomicCmpXchg(Pointer, Call.getArgOperand(AtomicExpected),
                                                        Operand, Alignment, Order, Order),
                                  0);
    return B.CreateAtomicRMW(readModifyWrite(Which), Pointer, Operand, Alignment, Order);
  }

  /// `mem_fence` would reach only the workgroup.
  Value *fence(const CallInst &Call) {
    if (orderOf(Call) == codes::order::relaxed)
      return nullptr;
    auto [Scope, Semantics] = barrierOperandsOf(Call);
    return callOpenCL("_Z21__spirv_MemoryBarrierii", B.getVoidTy(),
                      {B.getInt32(Scope), B.getInt32(Semantics)});
  }

  Value *askWorkItem(StringRef Symbol, Value *Axis) {
    return B.CreateTrunc(callOpenCL(Symbol, B.getInt64Ty(), Axis), B.getInt32Ty());
  }

  Value *builtin(CallInst &Call) {
    if (std::optional<SubgroupCall> Subgroup = subgroupCallFor(Call)) {
      if (HasSingleLanes)
        return answerForSingleLane(
            Call, B, [&](StringRef Symbol, Value *Axis) { return askWorkItem(Symbol, Axis); });
      Value *Answer = callOpenCL(Subgroup->Symbol, Subgroup->Result, Subgroup->Arguments);
      return builtinOf(&Call) == Builtin::Ballot
                 ? B.CreateExtractElement(Answer, Call.getArgOperand(1))
                 : Answer;
    }
    Value *LocalAndGlobalMemory = B.getInt32(3);
    switch (builtinOf(&Call)) {
    case Builtin::Parameter:
      return Moved->getArg(FirstWord + constantOperand<unsigned>(Call, 0) / 4);
    case Builtin::SpecConstant:
      return callOpenCL("_Z20__spirv_SpecConstantii", B.getInt32Ty(),
                        {Call.getArgOperand(0), B.getInt32(1)});
    case Builtin::Barrier: return callOpenCL("_Z7barrierj", B.getVoidTy(), LocalAndGlobalMemory);
    case Builtin::Fence: return fence(Call);
    case Builtin::Atomic: return atomic(Call);
    case Builtin::Rsqrt: return callOpenCL("_Z5rsqrtf", Call.getType(), Call.getArgOperand(0));
    case Builtin::MultiplyHigh:
      return callOpenCL("_Z6mul_hijj", Call.getType(),
                        {Call.getArgOperand(0), Call.getArgOperand(1)});
    default:
      auto Kind = constantOperand<codes::id_kind>(Call, 0);
      StringRef Symbol =
          Kind == codes::id_kind::local_id ? "_Z12get_local_idj" : "_Z12get_group_idj";
      return askWorkItem(Kind == codes::id_kind::global_id ? "_Z13get_global_idj" : Symbol,
                         Call.getArgOperand(1));
    }
  }

  void moveCall(CallInst &Call) {
    Function *Callee = Call.getCalledFunction();
    Call.setAttributes({});
    if (Callee->isIntrinsic())
      Call.setCalledFunction(
          Into.getOrInsertFunction(Callee->getName(), Callee->getFunctionType()));
    else if (Value *Answer = builtin(Call))
      replaceAndErase(&Call, Answer);
    else
      Call.eraseFromParent();
  }

  Module &Into;
  const PrintRequest &Request;
  bool HasSingleLanes;
  PrintedModule &Result;
  IRBuilder<> B;
  Function *Moved = nullptr;
  unsigned FirstWord = 0;
  DenseMap<unsigned, unsigned> SharedViews;
  DenseMap<Value *, Value *> Roots;
};

Expected<PrintedModule> printModule(Function &Entry, const PrintRequest &Request,
                                    bool HasSingleLanes, StringRef Translator) {
  Module Kernel(Request.Form.EntryPoint, Entry.getContext());
  Kernel.setTargetTriple("spir64-unknown-unknown");
  Kernel.setDataLayout(Entry.getDataLayout());
  PrintedModule Result;
  if (Error Failure = KernelMover(Kernel, Request, HasSingleLanes, Result).move(Entry))
    return Failure;
  if (Error Failure = translate(Kernel, Translator, Result.Features.contains("cl_khr_subgroups"))
                          .moveInto(Result.Words))
    return Failure;
  return Result;
}

} // namespace

Expected<std::vector<PrintedModule>> printForOpenCL(Function &Entry, const PrintRequest &Request,
                                                    StringRef Translator) {
  const Kernel &Description = Request.Description;
  SmallVector<Function *, 2> Forms{&Entry};
  ValueToValueMapTy Mapping;
  if (Description.Is == Kernel::Kind::Invocation && !Description.SubgroupSize &&
      suitsSingleLanes(Entry))
    Forms.push_back(CloneFunction(&Entry, Mapping));
  auto EraseCopy = make_scope_exit([&] {
    if (Forms.back() != &Entry)
      Forms.back()->eraseFromParent();
  });
  std::vector<PrintedModule> Modules;
  for (Function *Form : Forms)
    if (Error Failure = printModule(*Form, Request, Form != &Entry, Translator)
                            .moveInto(Modules.emplace_back()))
      return Failure;
  return Modules;
}

} // namespace vkkc
