// The JSON form of expressions.
#include "Json.h"

namespace vkkc {

Json expressionToJson(const Expression &Tree) {
  if (Tree.Operator == Expression::Op::Constant)
    return Tree.Number;
  const OperatorForm &Shape = formOf(Tree.Operator);
  Json List = Json::array({Shape.Spelling});
  if (Shape.Names > 0)
    List.push_back(Tree.Name);
  if (Shape.Names > 1)
    List.push_back(Tree.OtherName);
  if (Shape.HasNumber)
    List.push_back(Tree.Number);
  for (const Expression &Operand : Tree.operands())
    List.push_back(expressionToJson(Operand));
  return List;
}

Expression expressionFromJson(const JsonNode &Node) {
  if (Node.isNumber())
    return Expression(Node.integer());
  std::vector<JsonNode> Items = Node.items();
  if (Items.empty())
    Node.fail("expected an operator");
  std::string Spelling = Items[0].text();
  const OperatorForm *Found = formSpelt(Spelling);
  if (!Found)
    Node.fail("unknown operator '" + Spelling + "'");
  const OperatorForm &Shape = *Found;
  std::size_t Expected = Shape.Names + (Shape.HasNumber ? 1 : 0) + Shape.Operands;
  if (Items.size() != Expected + 1)
    Node.fail("'" + Spelling + "' takes " + std::to_string(Expected) + " items");

  Expression Tree = Expression::fact(Shape.Operator);
  auto Next = Items.begin() + 1;
  if (Shape.Names > 0)
    Tree.Name = (Next++)->text();
  if (Shape.Names > 1)
    Tree.OtherName = (Next++)->text();
  if (Shape.HasNumber)
    Tree.Number = (Next++)->integer();
  std::vector<Expression> Operands;
  for (; Next != Items.end(); ++Next)
    Operands.push_back(expressionFromJson(*Next));
  return Operands.empty() ? Tree : Expression::apply(Shape.Operator, std::move(Operands));
}

std::string printExpression(const Expression &Tree) { return compactJson(expressionToJson(Tree)); }

} // namespace vkkc
