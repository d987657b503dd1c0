#include "vkkc/Manifest/Expression.h"

#include "Hash.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace vkkc {
namespace {

using Op = Expression::Op;

constexpr auto Forms = std::to_array<OperatorForm>({
    {Op::Constant, ""},
    {Op::Add, "add", 0, false, 2},
    {Op::Sub, "sub", 0, false, 2},
    {Op::Mul, "mul", 0, false, 2},
    {Op::Div, "div", 0, false, 2},
    {Op::Mod, "mod", 0, false, 2},
    {Op::CeilDiv, "ceil_div", 0, false, 2},
    {Op::Min, "min", 0, false, 2},
    {Op::Max, "max", 0, false, 2},
    {Op::Equal, "equal", 0, false, 2},
    {Op::Less, "less", 0, false, 2},
    {Op::And, "and", 0, false, 2},
    {Op::Or, "or", 0, false, 2},
    {Op::ShiftRight, "shift_right", 0, false, 2},
    {Op::Select, "select", 0, false, 3},
    {Op::Value, "value", 1},
    {Op::Extent, "extent", 1, true},
    {Op::ByteStride, "byte_stride", 1, true},
    {Op::ByteOffset, "byte_offset", 1},
    {Op::BoundBytes, "bound_bytes", 1},
    {Op::AliasId, "alias_id", 1},
    {Op::Address, "address", 1},
    {Op::Overlaps, "overlaps", 2},
    {Op::SameView, "same_view", 2},
    {Op::Levels, "levels", 1},
    {Op::Format, "format", 1},
    {Op::Filterable, "filterable", 1},
    {Op::GlobalSize, "global_size", 0, true},
    {Op::GlobalOffset, "global_offset", 0, true},
    {Op::LocalSize, "local_size", 0, true},
    {Op::GroupBase, "group_base", 0, true},
    {Op::SpillOffset, "spill_offset"},
    {Op::ConstantsOffset, "constants_offset"},
    {Op::FaultOffset, "fault_offset"},
    {Op::PrintOffset, "print_offset"},
    {Op::PrintBytes, "print_bytes"},
    {Op::MaxInvocations, "max_invocations"},
    {Op::SubgroupSize, "subgroup_size"},
    {Op::TightMath, "tight_math"},
    {Op::FusedFma, "fused_fma", 0, true},
    {Op::Variable, "variable", 0, true},
});

std::uint64_t bitOf(Op Operator) { return std::uint64_t{1} << static_cast<unsigned>(Operator); }

} // namespace

struct Expression::Branches {
  explicit Branches(std::vector<Expression> Operands) : Operands(std::move(Operands)) {}
  Branches(const Branches &) = delete;
  Branches &operator=(const Branches &) = delete;

  /// The outermost call frees the whole tree, which may be too deep for recursion.
  ~Branches() {
    thread_local std::vector<std::vector<Expression>> *Orphans = nullptr;
    if (Orphans) {
      Orphans->push_back(std::move(Operands));
      return;
    }
    std::vector<std::vector<Expression>> Left;
    Orphans = &Left;
    for (Operands.clear(); !Left.empty(); Operands.clear()) {
      Operands.swap(Left.back());
      Left.pop_back();
    }
    Orphans = nullptr;
  }

  std::vector<Expression> Operands;
  Digest Whole{};
  std::size_t Nodes = 1;
  std::uint64_t Operators = 0;
};

const OperatorForm &formOf(Op Operator) {
  return *std::ranges::find(Forms, Operator, &OperatorForm::Operator);
}

const OperatorForm *formSpelt(std::string_view Spelling) {
  const auto *Found = std::ranges::find(Forms, Spelling, &OperatorForm::Spelling);
  return Found == Forms.end() || Found->Operator == Op::Constant ? nullptr : Found;
}

Expression Expression::fact(Op Operator, std::int64_t Number) {
  Expression Node(Number);
  Node.Operator = Operator;
  Node.Least = Operator == Op::Extent ? 0 : INT64_MIN;
  Node.Most = INT64_MAX;
  return Node;
}

Expression Expression::about(Op Operator, std::string Name, std::int64_t Axis) {
  Expression Node = fact(Operator, Axis);
  Node.Name = std::move(Name);
  return Node;
}

Expression Expression::between(Op Operator, std::string Name, std::string OtherName) {
  Expression Node = about(Operator, std::move(Name));
  Node.OtherName = std::move(OtherName);
  return Node;
}

Expression Expression::apply(Op Operator, std::vector<Expression> Operands) {
  auto Made = std::make_shared<Branches>(std::move(Operands));
  Made->Operators = bitOf(Operator);
  std::vector<Digest> Parts{{Made->Operators, 0}};
  for (const Expression &Operand : Made->Operands) {
    Parts.push_back(Operand.digest());
    Made->Nodes = std::min(Made->Nodes + Operand.size(), SIZE_MAX / 2);
    Made->Operators |= Operand.Shared ? Operand.Shared->Operators : bitOf(Operand.Operator);
  }
  Made->Whole = digestOf(std::as_bytes(std::span(Parts)));
  Expression Node = fact(Operator);
  Node.Shared = std::move(Made);
  return Node;
}

std::span<const Expression> Expression::operands() const {
  return Shared ? std::span(Shared->Operands) : std::span<const Expression>();
}

Expression::Digest Expression::digest() const {
  if (Shared)
    return Shared->Whole;
  Digest Plain{static_cast<std::uint64_t>(Operator), static_cast<std::uint64_t>(Number)};
  if (Name.empty() && OtherName.empty())
    return Plain;
  std::array Parts{Plain, digestOf(std::as_bytes(std::span(Name))),
                   digestOf(std::as_bytes(std::span(OtherName)))};
  return digestOf(std::as_bytes(std::span(Parts)));
}

std::size_t Expression::size() const { return Shared ? Shared->Nodes : 1; }

bool Expression::uses(Op Which) const {
  return Shared ? (Shared->Operators & bitOf(Which)) != 0 : Operator == Which;
}

std::optional<std::int64_t> Expression::constant() const {
  return Operator == Op::Constant ? std::optional(Number) : std::nullopt;
}

bool Expression::operator==(const Expression &Other) const {
  if (Shared || Other.Shared)
    return Shared && Other.Shared && Shared->Whole == Other.Shared->Whole;
  return std::tie(Operator, Number, Name, OtherName) ==
         std::tie(Other.Operator, Other.Number, Other.Name, Other.OtherName);
}

} // namespace vkkc
