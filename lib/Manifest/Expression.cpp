// The JSON form of expressions.
#include "Json.h"

#include <algorithm>

namespace vkkc {
namespace {

/// What follows an operator's spelling in its list.
struct Form {
  std::string_view Spelling;
  unsigned Names = 0;
  bool HasNumber = false;
  unsigned Operands = 0;
};

// In the order of Expression::Op.
constexpr auto Forms = std::to_array<Form>({
    {""},
    {"add", 0, false, 2},
    {"sub", 0, false, 2},
    {"mul", 0, false, 2},
    {"div", 0, false, 2},
    {"mod", 0, false, 2},
    {"ceil_div", 0, false, 2},
    {"min", 0, false, 2},
    {"max", 0, false, 2},
    {"equal", 0, false, 2},
    {"less", 0, false, 2},
    {"and", 0, false, 2},
    {"or", 0, false, 2},
    {"shift_right", 0, false, 2},
    {"select", 0, false, 3},
    {"value", 1},
    {"extent", 1, true},
    {"byte_stride", 1, true},
    {"byte_offset", 1},
    {"bound_bytes", 1},
    {"alias_id", 1},
    {"address", 1},
    {"overlaps", 2},
    {"same_view", 2},
    {"global_size", 0, true},
    {"global_offset", 0, true},
    {"local_size", 0, true},
    {"group_base", 0, true},
    {"spill_offset"},
    {"constants_offset"},
    {"fault_offset"},
    {"print_offset"},
    {"print_bytes"},
    {"max_invocations"},
    {"subgroup_size"},
    {"tight_math"},
    {"fused_fma", 0, true},
});
static_assert(Forms.size() == static_cast<std::size_t>(Expression::Op::FusedFma) + 1);

} // namespace

Json expressionToJson(const Expression &Tree) {
  if (Tree.Operator == Expression::Op::Constant)
    return Tree.Number;
  const Form &Shape = Forms[static_cast<std::size_t>(Tree.Operator)];
  Json List = Json::array({Shape.Spelling});
  if (Shape.Names > 0)
    List.push_back(Tree.Name);
  if (Shape.Names > 1)
    List.push_back(Tree.OtherName);
  if (Shape.HasNumber)
    List.push_back(Tree.Number);
  for (const Expression &Operand : Tree.Operands)
    List.push_back(expressionToJson(Operand));
  return List;
}

Expression expressionFromJson(const JsonNode &Node) {
  if (Node.isNumber())
    return Expression::constant(Node.integer());
  std::vector<JsonNode> Items = Node.items();
  if (Items.empty())
    Node.fail("expected an operator");
  std::string Spelling = Items[0].text();
  auto Index =
      static_cast<std::size_t>(std::ranges::find(Forms, Spelling, &Form::Spelling) - Forms.begin());
  if (Index == 0 || Index == Forms.size())
    Node.fail("unknown operator '" + Spelling + "'");
  const Form &Shape = Forms[Index];
  std::size_t Expected = Shape.Names + (Shape.HasNumber ? 1 : 0) + Shape.Operands;
  if (Items.size() != Expected + 1)
    Node.fail("'" + Spelling + "' takes " + std::to_string(Expected) + " items");

  Expression Tree = Expression::fact(static_cast<Expression::Op>(Index));
  auto Next = Items.begin() + 1;
  if (Shape.Names > 0)
    Tree.Name = (Next++)->text();
  if (Shape.Names > 1)
    Tree.OtherName = (Next++)->text();
  if (Shape.HasNumber)
    Tree.Number = (Next++)->integer();
  for (; Next != Items.end(); ++Next)
    Tree.Operands.push_back(expressionFromJson(*Next));
  return Tree;
}

bool usesOperator(const Expression &Tree, Expression::Op Operator) {
  return Tree.Operator == Operator ||
         std::ranges::any_of(Tree.Operands, [Operator](const Expression &Operand) {
           return usesOperator(Operand, Operator);
         });
}

std::string printExpression(const Expression &Tree) { return compactJson(expressionToJson(Tree)); }

Expression parseExpression(const std::string &Json) {
  nlohmann::json Document = parseJson(Json);
  return expressionFromJson(JsonNode(Document, ""));
}

} // namespace vkkc
