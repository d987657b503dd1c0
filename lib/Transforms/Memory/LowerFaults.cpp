#include "vkkc/Transforms/Memory.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/IR/Waiting.h"
#include "vkkc/Transforms/Globals.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace vkkc {
namespace {

/// The fault is kept in variables, and written in one place as the invocation ends. One that goes
/// on claims the record at once, since it may not end before others have seen that.
class FaultLowering {
public:
  FaultLowering(Function &Entry, Kernel &Description, bool GoesOn)
      : Entry(Entry), Description(Description), B(Entry.getContext()), GoesOn(GoesOn) {}

  void run(ArrayRef<CallInst *> Reports) {
    std::vector<Access> Accesses = accessesOf(Entry);
    Number = variable(B.getInt32Ty());
    Details = {variable(B.getInt64Ty()), variable(B.getInt64Ty())};
    if (GoesOn) {
      OwnsRecord = variable(B.getInt1Ty());
      for (const Access &Each : Accesses)
        if (isHarmfulAfterFault(Each))
          suppress(Each, Number);
      for (CallInst *Store : callsOf(Entry, Builtin::ImageStore)) {
        B.SetInsertPoint(Store);
        predicate(Store, isSound());
      }
      suppressStraySharedWrites(Reports, Accesses);
    }
    for (CallInst *Report : Reports) {
      if (!GoesOn)
        returnAfter(Report);
      remember(Report);
    }
    writeRecordAtExit();
    DominatorTree Tree(Entry);
    PromoteMemToReg(Variables, Tree);
  }

private:
  AllocaInst *variable(Type *Ty) {
    AllocaInst *Variable = Variables.emplace_back(createVariable(Entry, Ty));
    B.SetInsertPoint(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    B.CreateStore(Constant::getNullValue(Ty), Variable);
    return Variable;
  }

  Value *read(AllocaInst *Variable) { return B.CreateLoad(Variable->getAllocatedType(), Variable); }
  Value *isSound() { return B.CreateIsNull(read(Number)); }

  /// A raw device address has no bounds to check, and reading a wrong one loses the device.
  bool isHarmfulAfterFault(const Access &Each) {
    Value *Root = Each.address().Root;
    return Each.Writes ? rootKind(Root) == RootKind::Buffer
                       : isDeviceMemory(Root) && !argumentOf(Root, Description);
  }

  /// An index that is wrong for one axis can still land inside the array. Which access uses it is
  /// not known, so shared memory is left alone up to the next barrier.
  void suppressStraySharedWrites(ArrayRef<CallInst *> Reports, ArrayRef<Access> Accesses) {
    auto IsStray = [](CallInst *Report) { return reportMessage(*Report) == OutOfBoundsMessage; };
    if (none_of(Reports, IsStray))
      return;
    AllocaInst *Strayed = variable(B.getInt1Ty());
    for (CallInst *Report : make_filter_range(Reports, IsStray))
      new StoreInst(B.getTrue(), Strayed, Report);
    for (CallInst *Barrier : callsOf(Entry, Builtin::Barrier))
      new StoreInst(B.getFalse(), Strayed, Barrier);
    for (const Access &Each : Accesses)
      if (Each.Writes && rootKind(Each.address().Root) == RootKind::Shared)
        suppress(Each, Strayed);
  }

  Value *holdsInWorkgroup(Value *Condition) {
    Value *Root = createSharedArray(*Entry.getParent(), B.getInt32Ty(), Align(4), "vote");
    auto Apply = [&](codes::operation Op, Value *Operand) {
      Value *Old = emitAtomic(B, Address{Root}.emit(B), Op, codes::scope::workgroup, Operand);
      emitBuiltin(B, Builtin::Barrier, B.getVoidTy(), {});
      return Old;
    };
    Apply(codes::operation::store, B.getInt32(1));
    Apply(codes::operation::bit_and, B.CreateZExt(Condition, B.getInt32Ty()));
    return B.CreateIsNotNull(Apply(codes::operation::load, B.getInt32(0)));
  }

  void suppress(const Access &Each, AllocaInst *UnlessZero) {
    B.SetInsertPoint(Each.I);
    Value *Allowed = B.CreateIsNull(read(UnlessZero));
    // All who hold a matrix move it, or none of them does.
    if (Each.isMatrix() && matrixTypeOperand(*cast<CallInst>(Each.I), 1).of_workgroup)
      Allowed = holdsInWorkgroup(Allowed);
    else if (Each.isMatrix())
      Allowed = emitBuiltin(B, Builtin::Vote, B.getInt1Ty(),
                            {B.getInt32(unsigned(codes::vote_kind::all)), Allowed});
    // A compare-exchange seems to succeed, so that its loop ends.
    predicate(Each.I, Allowed, Each.isAtomic() ? Each.I->getOperand(AtomicExpected) : nullptr);
  }

  void remember(CallInst *Report) {
    SourceFrame Where = CallChain::of(*Report).userFrame();
    Fault Described{reportMessage(*Report).str(), portableFileName(*Entry.getParent(), Where.File),
                    Where.Line, reportDetailNames(*Report)};
    auto Found = find(Description.Faults, Described);
    unsigned Index = Found - Description.Faults.begin();
    if (Found == Description.Faults.end())
      Description.Faults.push_back(Described);

    B.SetInsertPoint(Report);
    if (GoesOn)
      enterIf(B, isSound());
    B.CreateStore(B.getInt32(Index + 1), Number);
    for (auto [Variable, Detail] : zip(Details, Report->args()))
      B.CreateStore(Detail, Variable);
    if (GoesOn)
      B.CreateStore(claimRecord(), OwnsRecord);
    Report->eraseFromParent();
  }

  /// Returns whether this fault is the launch's first.
  Value *claimRecord() {
    return B.CreateIsNull(emitAtomic(B, serviceAddress(B, Expression::Op::FaultOffset).emit(B),
                                     codes::operation::compare_exchange, codes::scope::device,
                                     read(Number), B.getInt32(0)));
  }

  void writeRecordAtExit() {
    BasicBlock *Exit = BasicBlock::Create(Entry.getContext(), "exit", &Entry);
    for (BasicBlock &Block : Entry)
      if (&Block != Exit && isa<ReturnInst, UnreachableInst>(Block.getTerminator()))
        ReplaceInstWithInst(Block.getTerminator(), BranchInst::Create(Exit));
    B.SetInsertPoint(ReturnInst::Create(Entry.getContext(), Exit));

    enterIf(B, B.CreateNot(isSound()));
    enterIf(B, GoesOn ? read(OwnsRecord) : claimRecord());
    Address Record = serviceAddress(B, Expression::Op::FaultOffset);
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      Value *Id = emitBuiltin(B, Builtin::Id, B.getInt32Ty(),
                              {B.getInt32(unsigned(codes::id_kind::global_id)), B.getInt32(Axis)});
      B.CreateStore(Id, Record.plus(4 + 4L * Axis).emit(B));
    }
    for (auto [Index, Variable] : enumerate(Details))
      B.CreateStore(read(Variable), Record.plus(16 + 8 * int64_t(Index)).emit(B));
  }

  Function &Entry;
  Kernel &Description;
  IRBuilder<> B;
  bool GoesOn;
  SmallVector<AllocaInst *> Variables;
  AllocaInst *Number = nullptr;
  AllocaInst *OwnsRecord = nullptr;
  std::array<AllocaInst *, 2> Details{};
};

} // namespace

void chooseFaultHandling(Function &Entry, PassContext &Context) {
  bool MayFault = Context.Options.CheckBounds || !callsOf(Entry, Builtin::Report).empty() ||
                  mayWriteFrozenGlobal(Entry);
  Context.GoesOnAfterFaults = MayFault && waitsForOthers(Entry);
}

void lowerFaults(Function &Entry, const PassContext &Context) {
  if (SmallVector<CallInst *> Reports = callsOf(Entry, Builtin::Report); !Reports.empty())
    FaultLowering(Entry, Context.Description, Context.GoesOnAfterFaults).run(Reports);
}

} // namespace vkkc
