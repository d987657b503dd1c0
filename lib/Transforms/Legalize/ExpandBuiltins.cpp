#include "vkkc/Transforms/Legalize.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/HostValues.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc {
namespace {

Value *dotOfBytes(IRBuilderBase &B, CallInst &Call) {
  Value *Sum = B.getInt32(0);
  for (unsigned Shift = 0; Shift < 32; Shift += 8) {
    auto Byte = [&](unsigned Side) {
      Value *Bits = B.CreateTrunc(B.CreateLShr(Call.getArgOperand(Side), Shift), B.getInt8Ty());
      return B.CreateIntCast(Bits, B.getInt32Ty(), constantOperand<bool>(Call, 2 + Side));
    };
    Value *Left = Byte(0);
    Sum = B.CreateAdd(Sum, B.CreateMul(Left, Byte(1)));
  }
  return Sum;
}

} // namespace

void expandBuiltins(Function &Entry, const PassContext &Context) {
  for (CallInst *Call : snapshot<CallInst>(Entry)) {
    IRBuilder<> B(Call);
    if (builtinOf(Call) == Builtin::FmaIsFused) {
      Expression IsFused =
          Expression::fact(Expression::Op::FusedFma, constantOperand<int>(*Call, 0));
      replaceAndErase(Call, B.CreateIsNotNull(emitHostValue(B, IsFused, Builtin::PipelineValue)));
    } else if (is_contained({Builtin::MathIsTight, Builtin::PackHalf}, builtinOf(Call)) &&
               Context.Form.For == Target::OpenCL) {
      eraseAsZero(Call);
    } else if (builtinOf(Call) == Builtin::MathIsTight) {
      Expression IsTight = Expression::fact(Expression::Op::TightMath);
      replaceAndErase(Call, B.CreateIsNotNull(emitHostValue(B, IsTight, Builtin::PipelineValue)));
    } else if (builtinOf(Call) == Builtin::Dot4 && !Context.Plan.Native.DotProduct) {
      replaceAndErase(Call, dotOfBytes(B, *Call));
    }
  }
}

} // namespace vkkc
