// Functions of floats are worked out in doubles and then rounded, so that the host's library has
// almost no say in the result.

#include "Globals/Interpreter.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Constants.h>

#include <cmath>

using namespace llvm;

namespace vkkc {
namespace {

using MathFunction = double (*)(double, double);

#define UNARY(name) {#name, [](double X, double) { return std::name(X); }}
#define BINARY(name) {#name, [](double X, double Y) { return std::name(X, Y); }}

MathFunction mathFunctionNamed(StringRef Name) {
  static const StringMap<MathFunction> Functions = {
      UNARY(acos),
      UNARY(acosh),
      UNARY(asin),
      UNARY(asinh),
      UNARY(atan),
      UNARY(atanh),
      UNARY(cbrt),
      UNARY(ceil),
      UNARY(cos),
      UNARY(cosh),
      UNARY(erf),
      UNARY(erfc),
      UNARY(exp),
      UNARY(exp2),
      UNARY(expm1),
      UNARY(fabs),
      UNARY(floor),
      UNARY(log),
      UNARY(log10),
      UNARY(log1p),
      UNARY(log2),
      UNARY(logb),
      UNARY(nearbyint),
      UNARY(rint),
      UNARY(round),
      UNARY(sin),
      UNARY(sinh),
      UNARY(sqrt),
      UNARY(tan),
      UNARY(tanh),
      UNARY(tgamma),
      UNARY(trunc),
      BINARY(atan2),
      BINARY(copysign),
      BINARY(fdim),
      BINARY(fmax),
      BINARY(fmin),
      BINARY(fmod),
      BINARY(hypot),
      BINARY(pow),
      BINARY(remainder),
      {"exp10", [](double X, double) { return std::pow(10, X); }},
      {"lgamma",
       [](double X, double) {
         int Sign = 0;
         return lgamma_r(X, &Sign);
       }},
      {"ldexp", [](double X, double Y) { return std::ldexp(X, int(Y)); }},
      {"scalbn", [](double X, double Y) { return std::ldexp(X, int(Y)); }},
      {"ilogb", [](double X, double) { return double(std::ilogb(X)); }},
      {"lround", [](double X, double) { return std::round(X); }},
      {"llround", [](double X, double) { return std::round(X); }},
      {"lrint", [](double X, double) { return std::rint(X); }},
      {"llrint", [](double X, double) { return std::rint(X); }}};
  MathFunction Found = Functions.lookup(Name);
  return !Found && (Name.ends_with("f") || Name.ends_with("l")) ? Functions.lookup(Name.drop_back())
                                                                : Found;
}

#undef UNARY
#undef BINARY

} // namespace

Constant *evaluateMath(StringRef Name, ArrayRef<Constant *> Operands, Type *Result) {
  MathFunction Compute = mathFunctionNamed(Name);
  if (!Compute || Operands.empty() || !all_of(Operands, IsaPred<ConstantFP, ConstantInt>))
    return nullptr;
  auto AsDouble = [](Constant *Number) {
    if (auto *Real = dyn_cast<ConstantFP>(Number))
      return Real->getValue().convertToDouble();
    return double(cast<ConstantInt>(Number)->getSExtValue());
  };
  double Answer = Compute(AsDouble(Operands.front()), AsDouble(Operands.back()));
  if (!Result->isIntegerTy())
    return ConstantFP::get(Result, Answer);
  return std::abs(Answer) < 0x1p63 ? ConstantInt::getSigned(Result, int64_t(Answer)) : nullptr;
}

} // namespace vkkc
