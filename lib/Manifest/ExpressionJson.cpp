// The JSON form of expressions.
#include "Json.h"

namespace vkkc {
namespace {

constexpr std::size_t MaxPrintedBytes = 16 << 10;

Expression follow(const JsonNode &Reference, SharedTable &Table) {
  std::uint32_t Position = Reference.items(2)[1].word();
  if (Position >= Table.Items.size())
    Reference.fail("[\"shared\"," + std::to_string(Position) +
                   "] names no earlier item of 'expressions'");
  const Expression &Item = Table.Items[Position];
  Table.CopiedBytes += Item.Name.size() + Item.OtherName.size();
  if (Table.CopiedBytes > MaxManifestBytes)
    Reference.fail("the names that are shared come to more than " +
                   std::to_string(MaxManifestBytes >> 20) + " MiB");
  return Item;
}

void appendExpression(const Expression &Tree, std::string &Out) {
  if (Out.size() > MaxPrintedBytes) {
    Out += "...";
    return;
  }
  Out += compactJson(withoutOperands(Tree));
  if (Tree.operands().empty())
    return;
  Out.pop_back();
  for (const Expression &Operand : Tree.operands())
    appendExpression(Operand, Out += ',');
  Out += ']';
}

} // namespace

Json withoutOperands(const Expression &Tree) {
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
  return List;
}

Expression expressionFromJson(const JsonNode &Node) {
  if (Node.isNumber())
    return Expression(Node.integer());
  std::vector<JsonNode> Items = Node.items();
  if (Items.empty())
    Node.fail("expected an operator");
  std::string Spelling = Items[0].text();
  if (Spelling == SharedOperator && Node.table())
    return follow(Node, *Node.table());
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

std::string printExpression(const Expression &Tree) {
  std::string Out;
  appendExpression(Tree, Out);
  return Out;
}

} // namespace vkkc
