#include "vkkc/Transforms/Tune.h"

#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/LoopCounts.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Legalize.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace vkkc {
namespace {

using Op = Expression::Op;

constexpr unsigned AlignedBits = 4, MaxZeros = 8, MaxAlignedArguments = 32;
/// Further lowerings would slow a long compile down too much.
constexpr unsigned MaxSizeToAlign = 10'000;

/// What is known of an integer if the chosen arguments are aligned.
struct LowBits {
  unsigned Zeros = 0;
  /// Those whose alignment this rests on.
  ArgumentSet From = 0;

  bool operator==(const LowBits &) const = default;
};

/// An argument's place in bytes, as the host knows it.
Expression placeOf(const Argument &Parameter, const Module &M) {
  if (!isBuffer(Parameter))
    return Expression::about(Op::Value, Parameter.Name);
  return Expression::about(hasPhysicalAddresses(M) ? Op::Address : Op::ByteOffset, Parameter.Name);
}

/// Starts from the hope that every value is aligned, and lowers it until that is consistent. So a
/// counter that goes up in aligned steps keeps its alignment.
class Alignments {
public:
  Alignments(Function &Entry, const Kernel &Description, ArgumentSet Chosen)
      : M(*Entry.getParent()), Description(Description), Chosen(Chosen) {
    ReversePostOrderTraversal<Function *> Blocks(&Entry);
    for (bool Changed = true; std::exchange(Changed, false);)
      for (BasicBlock *Block : Blocks)
        for (Instruction &I : *Block)
          if (I.getType()->isIntegerTy()) {
            LowBits Found = compute(I);
            Found.Zeros = std::min(Found.Zeros, MaxZeros);
            Changed |= std::exchange(Known.try_emplace(&I, Hoped).first->second, Found) != Found;
          }
  }

  /// Nothing but for an access to a buffer that rests on a chosen argument.
  std::optional<std::pair<Align, ArgumentSet>> of(const Access &Each) const {
    Address At = Each.address();
    LowBits Units = At.Units ? of(At.Units) : LowBits{};
    if (!Each.isPlain() || rootKind(At.Root) != RootKind::Buffer || Units.From == 0)
      return std::nullopt;
    Align OfUnits(std::min(At.Scale << Units.Zeros, Address::MaxScale));
    return {{commonAlignment(OfUnits, At.Offset), Units.From}};
  }

private:
  static constexpr LowBits Hoped{MaxZeros, 0};

  LowBits of(const Value *V) const {
    if (const auto *Number = dyn_cast<ConstantInt>(V))
      return {Number->isZero() ? MaxZeros : std::min(Number->getValue().countr_zero(), MaxZeros)};
    if (!isa<Instruction>(V))
      return {};
    auto Found = Known.find(V);
    return Found == Known.end() ? Hoped : Found->second;
  }

  LowBits compute(Instruction &I) const {
    auto Joined = [&](auto &&Operands, unsigned Zeros, auto Combine) {
      LowBits Result{Zeros};
      for (const Value *Operand : Operands)
        Result = {Combine(Result.Zeros, of(Operand).Zeros), Result.From | of(Operand).From};
      return Result;
    };
    auto Least = [](unsigned A, unsigned B) { return std::min(A, B); };
    auto Most = [](unsigned A, unsigned B) { return std::max(A, B); };
    uint64_t Shift = 0;
    switch (I.getOpcode()) {
    case Instruction::Add:
    case Instruction::Sub:
    case Instruction::Or:
    case Instruction::Xor:
    case Instruction::PHI:
    case Instruction::ZExt:
    case Instruction::SExt:
    case Instruction::Trunc: return Joined(I.operand_values(), MaxZeros, Least);
    case Instruction::Select: return Joined(drop_begin(I.operand_values()), MaxZeros, Least);
    case Instruction::And: return Joined(I.operand_values(), 0, Most);
    case Instruction::Mul: return Joined(I.operand_values(), 0, std::plus());
    case Instruction::Shl:
    case Instruction::LShr: {
      LowBits Result = of(I.getOperand(0));
      if (!match(I.getOperand(1), m_ConstantInt(Shift)) || Shift > 64)
        return I.getOpcode() == Instruction::Shl ? Result : LowBits{};
      Result.Zeros = I.getOpcode() == Instruction::Shl
                         ? Result.Zeros + Shift
                         : Result.Zeros - std::min<unsigned>(Shift, Result.Zeros);
      return Result;
    }
    case Instruction::Call: return ofArgument(cast<CallInst>(I));
    default: return {};
    }
  }

  LowBits ofArgument(const CallInst &Call) const {
    Builtin Which = builtinOf(&Call);
    if (Which != Builtin::LaunchValue && Which != Builtin::Parameter)
      return {};
    for (auto [Position, Parameter] :
         enumerate(ArrayRef(Description.Arguments).take_front(MaxAlignedArguments))) {
      ArgumentSet Own = Chosen & ArgumentSet(1) << Position;
      if (Own == 0)
        continue;
      if (Which == Builtin::Parameter && isAddress(Parameter) &&
          parameterLocation(Call) == Parameter.At)
        return {AlignedBits, Own};
      if (Which == Builtin::LaunchValue && isBuffer(Parameter) &&
          Parameter.Type.Alignment < Address::MaxScale &&
          hostValueOf(Call) ==
              Expression::apply(Op::Div, {placeOf(Parameter, M), Parameter.Type.Alignment}))
        return {AlignedBits - Log2_32(Parameter.Type.Alignment), Own};
    }
    return {};
  }

  const Module &M;
  const Kernel &Description;
  ArgumentSet Chosen;
  DenseMap<const Value *, LowBits> Known;
};

constexpr ArgumentSet Every = (ArgumentSet(1) << MaxAlignedArguments) - 1;

/// A guess of how many accesses to buffers an invocation makes, by the arguments that they rest on.
using Traffic = DenseMap<ArgumentSet, uint64_t>;

Traffic trafficOf(PassContext Context, ArgumentSet Aligned) {
  ValueToValueMapTy Mapping;
  Function &Trial = *CloneFunction(Context.Entry, Mapping);
  Context.Plan.AlignedArguments = Aligned;
  assumeAlignment(Trial, Context);
  splitAccesses(Trial, Context);
  mergeAccesses(Trial);
  Traffic Runs;
  {
    Alignments Known(Trial, Context.Description, Every);
    DominatorTree Dominators(Trial);
    LoopInfo Loops(Dominators);
    for (const Access &Each : accessesOf(Trial))
      if (auto Found = Known.of(Each))
        Runs[Found->second] += guessRuns(Each.I->getParent(), Loops);
  }
  Trial.eraseFromParent();
  return Runs;
}

} // namespace

ArgumentSet argumentsWorthAligning(const PassContext &Step) {
  Function &Entry = *Step.Entry;
  if (Entry.getInstructionCount() > MaxSizeToAlign)
    return 0;
  Alignments Known(Entry, Step.Description, Every);
  if (none_of(accessesOf(Entry), [&](const Access &Each) {
        auto Found = Known.of(Each);
        return Found && Found->first > Each.alignment() && Found->first >= 4;
      }))
    return 0;
  Traffic After = trafficOf(Step, Every);
  ArgumentSet Gaining = 0;
  uint64_t All = 0, Saved = 0;
  for (auto [Arguments, Runs] : trafficOf(Step, 0)) {
    All += Runs;
    if (uint64_t Left = After.lookup(Arguments); Left < Runs) {
      Gaining |= Arguments;
      Saved += Runs - Left;
    }
  }
  return 4 * Saved >= All ? Gaining : 0;
}

Expression areAligned(ArgumentSet Chosen, const PassContext &Step) {
  SmallVector<Expression> Places;
  for (auto [Position, Parameter] :
       enumerate(ArrayRef(Step.Description.Arguments).take_front(MaxAlignedArguments)))
    if ((Chosen >> Position & 1) != 0)
      Places.push_back(placeOf(Parameter, Step.M));
  return !(combineAll(Op::Or, Places) & int64_t(Address::MaxScale - 1));
}

void assumeAlignment(Function &Entry, const PassContext &Context) {
  if (Context.Plan.AlignedArguments == 0)
    return;
  Alignments Known(Entry, Context.Description, Context.Plan.AlignedArguments);
  for (const Access &Each : accessesOf(Entry))
    if (auto Found = Known.of(Each); Found && Found->first > Each.alignment())
      Each.setAlignment(Found->first);
}

} // namespace vkkc
