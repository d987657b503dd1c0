// Barrett's method: the high half of n * m estimates n / d from below, where the reciprocal m is
//   (2^32 - 1) / d          for 32 bits, which leaves the estimate short by at most 1;
//   2 * ((2^63 - 1) / d)    for 64 bits, by at most 2. Its high word is the reciprocal of 32 bits.
// The second has this form so that the host can find it with signed integers.

#include "vkkc/Transforms/Tune.h"

#include "Common/Division.h"
#include "vkkc/IR/HostTranslator.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace vkkc {
namespace {

using Maybe = HostTranslator::Maybe;

/// Each launch pays for these, with push constants and with the host's time.
constexpr unsigned MaxHostWords = 8, MaxHostNodes = 100;

/// The host refuses a launch whose arithmetic overflows, and works out a divisor even if the kernel
/// never gets to it. So this takes only operations that are exact for any arguments.
class Divisors {
public:
  Divisors(Function &Entry, const Kernel &Description) : Translator(Entry, Description) {}

  /// As a signed number.
  Maybe onHost(Value *V) {
    if (!V->getType()->isIntegerTy(64))
      return wordOnHost(V);
    Value *Part = nullptr, *High = nullptr;
    uint64_t Number = 0;
    if (match(V, m_c_Or(m_Shl(m_ZExt(m_Value(High)), m_SpecificInt(32)), m_Value(Part))) &&
        High->getType()->isIntegerTy(32)) {
      Maybe Upper = onHost(High), Lower = onHost(Part);
      return Upper && Lower ? Maybe(*Upper * (int64_t(1) << 32) | *Lower) : std::nullopt;
    }
    Maybe Inner = isa<ZExtInst, SExtInst, BinaryOperator>(V)
                      ? onHost(Part = cast<Instruction>(V)->getOperand(0))
                      : std::nullopt;
    if (!Inner || Part->getType()->isIntegerTy(1))
      return std::nullopt;
    if (isa<CastInst>(V))
      return isa<SExtInst>(V) ? *Inner
                              : *Inner & int64_t(maxUIntN(Part->getType()->getIntegerBitWidth()));
    if (match(V, m_And(m_Value(), m_ConstantInt(Number))))
      return *Inner & int64_t(Number);
    if (match(V, m_LShr(m_Value(), m_ConstantInt(Number))) && Number > 0 && Number < 64)
      return combine(Expression::Op::ShiftRight, *Inner, int64_t(Number)) &
             int64_t(maxUIntN(64 - Number));
    return std::nullopt;
  }

private:
  /// Gathers the instructions that V is computed by.
  bool isMadeOfWords(Value *V, SmallVectorImpl<Instruction *> &Steps) {
    auto *I = dyn_cast<Instruction>(V);
    if (!V->getType()->isIntegerTy() || V->getType()->getIntegerBitWidth() > 32)
      return false;
    // The kernel has only the low word of such a value, and the translator all of it.
    if (is_contained({Builtin::LaunchValue, Builtin::PipelineValue}, builtinOf(V))) {
      Maybe Whole = Translator.of(V);
      return Whole && Whole->isWithin(INT32_MIN, INT32_MAX);
    }
    if (!I || builtinOf(I) != Builtin::None)
      return !isa<UndefValue>(V);
    uint64_t Shift = 0;
    if (Steps.size() == MaxHostNodes || isa<PHINode>(I) ||
        (I->isShift() && !(match(I->getOperand(1), m_ConstantInt(Shift)) && Shift < 32)))
      return false;
    Steps.push_back(I);
    auto *Call = dyn_cast<CallInst>(I);
    return all_of(Call ? Call->args() : I->operands(),
                  [&](Value *Each) { return isMadeOfWords(Each, Steps); });
  }

  Maybe wordOnHost(Value *V) {
    SmallVector<Instruction *> Steps;
    if (!isMadeOfWords(V, Steps))
      return std::nullopt;
    // Without a promise not to wrap, the translator keeps each step within 32 bits.
    for (Instruction *I : Steps)
      I->dropPoisonGeneratingFlags();
    return Translator.of(V);
  }

  HostTranslator Translator;
};

Value *multiplyHigh(IRBuilderBase &B, Value *X, Value *Y) {
  if (X->getType()->isIntegerTy(32))
    return emitBuiltin(B, Builtin::MultiplyHigh, B.getInt32Ty(), {X, Y});
  Value *Wide = B.CreateZExt(X, B.getInt128Ty());
  Value *Product = B.CreateMul(Wide, B.CreateZExt(Y, B.getInt128Ty()));
  return B.CreateTrunc(B.CreateLShr(Product, 64), B.getInt64Ty());
}

Division divideWith(IRBuilderBase &B, Value *Dividend, Value *Divisor, Value *Reciprocal) {
  Value *Quotient = multiplyHigh(B, Dividend, Reciprocal);
  Division Result =
      correctOnce(B, {Quotient, B.CreateSub(Dividend, B.CreateMul(Quotient, Divisor))}, Divisor);
  return Divisor->getType()->isIntegerTy(32) ? Result : correctOnce(B, Result, Divisor);
}

class Reciprocals {
public:
  Reciprocals(Function &Entry, const Kernel &Description)
      : OfLaunch(Entry, Description), OfPipeline(Entry, Description, true), Dominators(Entry),
        Loops(Dominators) {}

  /// Null if it would cost more than it saves. No block changes.
  Value *find(BinaryOperator &Division) {
    Value *Divisor = Division.getOperand(1);
    bool IsWord = Divisor->getType()->isIntegerTy(32);
    // The driver knows a pipeline's constants.
    if (isa<Constant>(Divisor) || (!IsWord && !Divisor->getType()->isIntegerTy(64)) ||
        (IsWord && OfPipeline.of(Divisor)))
      return nullptr;
    Loop *Outermost = nullptr;
    for (Loop *Around = Loops.getLoopFor(Division.getParent());
         Around && Around->isLoopInvariant(Divisor); Around = Around->getParentLoop())
      Outermost = Around;
    IRBuilder<> B(Outermost
                      ? Dominators[Outermost->getHeader()]->getIDom()->getBlock()->getTerminator()
                      : &Division);
    bool IsSigned = isSignedDivision(Division);
    if (Value *Given = fromHost(B, Divisor, IsSigned); Given || !Outermost)
      return Given;
    Value *&Hoisted = BeforeLoops[{Divisor, Outermost, IsSigned}];
    if (!Hoisted)
      Hoisted = compute(B, Divisor, IsSigned);
    return Hoisted;
  }

private:
  static Value *compute(IRBuilderBase &B, Value *Divisor, bool IsSigned) {
    Type *Ty = Divisor->getType();
    // The loop may test the divisor before it divides.
    Divisor = B.CreateFreeze(Divisor);
    Divisor = IsSigned ? negateIf(B, B.CreateIsNeg(Divisor), Divisor) : Divisor;
    Divisor = B.CreateBinaryIntrinsic(Intrinsic::umax, Divisor, ConstantInt::get(Ty, 1));
    return Ty->isIntegerTy(32) ? B.CreateUDiv(B.getInt32(UINT32_MAX), Divisor)
                               : B.CreateShl(B.CreateUDiv(B.getInt64(INT64_MAX), Divisor), 1);
  }

  Value *fromHost(IRBuilderBase &B, Value *Divisor, bool IsSigned) {
    bool IsWord = Divisor->getType()->isIntegerTy(32);
    // This is the guard against dividing by zero, whose test could overflow in 64 bits.
    Value *Unguarded = Divisor;
    bool IsGuarded = !IsWord && (match(Divisor, m_Select(m_Value(), m_One(), m_Value(Unguarded))) ||
                                 match(Divisor, m_Select(m_Value(), m_Value(Unguarded), m_One())) ||
                                 match(Divisor, m_UMax(m_Value(Unguarded), m_One())));
    Maybe Known = OfLaunch.onHost(IsGuarded ? Unguarded : Divisor);
    if (!Known || Known->size() > MaxHostNodes)
      return nullptr;
    Expression Quotient = Expression(IsWord ? UINT32_MAX : INT64_MAX) /
                          (IsWord && !IsSigned ? *Known & int64_t(UINT32_MAX) : *Known);
    // An unsigned divisor that looks negative is above the numerator.
    Quotient = larger(Quotient, IsSigned ? 0 - Quotient : 0);
    if (!is_contained(Asked, Quotient)) {
      HostWords += IsWord ? 1 : 2;
      if (HostWords > MaxHostWords)
        return nullptr;
      Asked.push_back(Quotient);
    }
    if (IsWord)
      return emitHostValue(B, Quotient);
    Value *Half = emitWideHostValue(B, Quotient);
    if (IsGuarded)
      Half = B.CreateSelect(B.CreateICmpEQ(Divisor, B.getInt64(1)), B.getInt64(INT64_MAX), Half);
    return B.CreateShl(Half, 1);
  }

  Divisors OfLaunch;
  HostTranslator OfPipeline;
  DominatorTree Dominators;
  LoopInfo Loops;
  DenseMap<std::tuple<Value *, Loop *, unsigned>, Value *> BeforeLoops;
  std::vector<Expression> Asked;
  unsigned HostWords = 0;
};

} // namespace

void useReciprocals(Function &Entry, const PassContext &Context) {
  auto Groups = groupDivisions(Entry);
  erase_if(Groups, [](const auto &Group) { return isa<Constant>(Group[0]->getOperand(1)); });
  if (Groups.empty())
    return;
  Reciprocals Finder(Entry, Context.Description);
  auto Found = map_to_vector(Groups, [&](const auto &Group) { return Finder.find(*Group[0]); });
  for (auto [Group, Reciprocal] : zip(Groups, Found)) {
    if (!Reciprocal)
      continue;
    auto InFull = [Full = Reciprocal](IRBuilderBase &B, Value *Dividend, Value *Divisor) {
      return divideWith(B, Dividend, Divisor, Full);
    };
    auto InWords = [Full = Reciprocal](IRBuilderBase &B, Value *Dividend, Value *Divisor) {
      return divideWith(B, Dividend, Divisor,
                        B.CreateTrunc(B.CreateLShr(Full, 32), B.getInt32Ty()));
    };
    if (Reciprocal->getType()->isIntegerTy(32))
      replaceDivisions(Group, InFull);
    else
      replaceDivisions(Group, InFull, InWords);
  }
  removeDeadCode(Entry);
}

} // namespace vkkc
