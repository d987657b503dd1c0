// Each element function is an instance of one of two templates, whose arguments name the operation
// and the types exactly. Its code would not: a `half` is widened by bit operations. A name that is
// not listed here costs only speed.

#include "Arrays/Products/Meaning.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// For a map: result, operation, operands. For a reduction: operation, result.
std::vector<std::string> templateArgumentsOf(const Node *Of) {
  if (!Of->Callee)
    return {};
  std::string Name = demangle(Of->Callee->getName());
  StringRef Rest = Name;
  if (!Rest.consume_front("void vkk::detail::call_in_memory<") &&
      !Rest.consume_front("void vkk::detail::combine_in_memory<"))
    return {};
  std::vector<std::string> Arguments(1);
  for (int Depth = 0; !Rest.empty() && (Depth > 0 || Rest.front() != '>');) {
    if (Depth == 0 && Rest.consume_front(", ")) {
      Arguments.emplace_back();
    } else if (!Rest.consume_front("vkk::detail::")) {
      Depth += int(is_contained("<(", Rest.front())) - int(is_contained(">)", Rest.front()));
      Arguments.back() += Rest.front();
      Rest = Rest.drop_front();
    }
  }
  return Arguments;
}

std::string templateArgument(const Node *Of, unsigned Index) {
  std::vector<std::string> Arguments = templateArgumentsOf(Of);
  return Index < Arguments.size() ? Arguments[Index] : "";
}

} // namespace

Meaning meaningOf(const Node *Of) {
  std::string Operation = templateArgument(Of, Of->Is == Node::Kind::Map ? 1 : 0);
  return StringSwitch<Meaning>(Operation)
      .StartsWith("convert_to<", Meaning::Convert)
      .Cases("multiply_factors", "wide_product", "keeping_masks<wrapping<multiply_operator>>",
             Meaning::Multiply)
      .Case("divide_operator", Meaning::Divide)
      .Case("wrapping<subtract_operator>", Meaning::Subtract)
      .Case("exp_elements", Meaning::Exp)
      .StartsWith("sum_of<", Meaning::Sum)
      .StartsWith("sum_of_terms<", Meaning::Sum)
      .StartsWith("mean_of<", Meaning::Sum)
      .Cases("extreme_of<float, true>", "extreme_of<double, true>", Meaning::Max)
      .Default(Meaning::Other);
}

std::string resultTypeOf(const Node *Of) {
  return templateArgument(Of, Of->Is == Node::Kind::Map ? 0 : 1);
}

std::string operandTypeOf(const Node *Map, unsigned Operand) {
  return templateArgument(Map, Operand + 1);
}

const Node *withoutCopies(const Node *Of) {
  while (meaningOf(Of) == Meaning::Convert && resultTypeOf(Of) == operandTypeOf(Of, 1))
    Of = Of->Operands[1];
  return Of;
}

bool isOperation(const Node *Of, Meaning Which, StringRef Type) {
  if (meaningOf(Of) != Which || resultTypeOf(Of) != Type)
    return false;
  return Of->Is != Node::Kind::Map ||
         all_of(seq<unsigned>(1, Of->Operands.size()),
                [&](unsigned Operand) { return operandTypeOf(Of, Operand) == Type; });
}

std::optional<vkk::builtin::matrix_component> narrowComponentOf(StringRef Type) {
  using enum vkk::builtin::matrix_component;
  return StringSwitch<std::optional<vkk::builtin::matrix_component>>(Type)
      .Cases("vkk::half", "_Float16", f16)
      .Case("vkk::bfloat16", bf16)
      .Case("signed char", i8)
      .Case("unsigned char", u8)
      .Default(std::nullopt);
}

unsigned costOf(const Function &F) {
  constexpr unsigned LibraryCall = 30;
  unsigned Cost = 0;
  for (const Instruction &I : instructions(F)) {
    const auto *Call = dyn_cast<CallInst>(&I);
    bool IsPlain = !Call || Call->getIntrinsicID() == Intrinsic::fmuladd ||
                   isa<MinMaxIntrinsic, MemIntrinsic, LifetimeIntrinsic>(I) ||
                   Call->getIntrinsicID() == Intrinsic::fabs;
    if (!IsPlain || I.getOpcode() == Instruction::FDiv || I.isIntDivRem())
      Cost += LibraryCall;
    else if (!isa<ReturnInst, BitCastInst, InsertValueInst, GetElementPtrInst>(I))
      ++Cost;
  }
  return Cost;
}

} // namespace vkkc::arrays
