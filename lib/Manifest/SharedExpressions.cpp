#include "SharedExpressions.h"

#include <algorithm>

namespace vkkc {
namespace {

/// Leaves the rest of MaxManifestNesting to the loops around an expression.
constexpr std::size_t MaxInlineDepth = 64;

/// Of some JSON.
struct Extent {
  std::size_t Bytes = 0;
  std::size_t Depth = 0;
};

std::size_t saturatingSum(std::size_t First, std::size_t Second) {
  return std::min(First + Second, SIZE_MAX / 4);
}

/// Known has the extents of its operands.
Extent extentOf(const ExpressionGraph::Node &Node, const std::vector<Extent> &Known) {
  Extent Whole{compactJson(withoutOperands(*Node.Part)).size(), 1};
  for (std::uint32_t Operand : Node.operands())
    Whole = {saturatingSum(Whole.Bytes, Known[Operand].Bytes + 1),
             std::max(Whole.Depth, Known[Operand].Depth + 1)};
  return Whole;
}

Json reference(std::size_t Position) { return Json::array({SharedOperator, Position}); }

} // namespace

ExpressionWriter::ExpressionWriter(const Kernel &Entry) {
  for (const Precondition &Condition : Entry.Preconditions)
    count(Condition);
  if (Entry.Scratch)
    count(Entry.Scratch->Bytes);
  for (const Step &Each : Entry.Steps)
    count(Each);

  Parts.resize(Graph.nodes().size());
  std::vector<Extent> Extents;
  for (const ExpressionGraph::Node &Node : Graph.nodes()) {
    Extents.push_back(extentOf(Node, Extents));
    for (std::uint32_t Operand : Node.operands())
      ++Parts[Operand].Uses;
  }
  for (std::uint32_t Whole : Wholes) {
    ++Parts[Whole].Uses;
    BytesInFull = saturatingSum(BytesInFull, Extents[Whole].Bytes);
    DepthInFull = std::max(DepthInFull, Extents[Whole].Depth);
  }
}

void ExpressionWriter::count(const Expression &Tree) { Wholes.push_back(Graph.add(Tree)); }

void ExpressionWriter::count(const Precondition &Condition) {
  count(Condition.Holds);
  for (const Expression &Detail : Condition.Details)
    count(Detail);
}

void ExpressionWriter::count(const Variant &Way) {
  if (Way.When)
    count(*Way.When);
  if (Way.Patch)
    count(Way.Patch->When);
  for (const Expression &Size : Way.WorkgroupSize)
    count(Size);
  for (const Expression &Groups : Way.Groups)
    count(Groups);
  count(Way.SharedBytes);
  for (const HiddenValue &Hidden : Way.Hidden)
    count(Hidden.Value);
  for (const HiddenSpecConstant &Constant : Way.SpecConstants)
    count(Constant.Value);
}

void ExpressionWriter::count(const Step &Each) {
  if (Each.When)
    count(*Each.When);
  if (Each.ScratchBytes)
    count(*Each.ScratchBytes);
  if (Each.Check)
    count(*Each.Check);
  for (const Variant &Way : Each.Variants)
    count(Way);
  if (!Each.Loop)
    return;
  for (const LoopVariable &Variable : Each.Loop->Variables) {
    count(Variable.First);
    count(Variable.Next);
  }
  for (const Step &Inner : Each.Loop->Steps)
    count(Inner);
  count(Each.Loop->Again);
}

void ExpressionWriter::share() {
  std::vector<Extent> Extents;
  for (std::uint32_t Number = 0; Number < Parts.size(); ++Number) {
    const ExpressionGraph::Node &Node = Graph.nodes()[Number];
    Extent Inline = extentOf(Node, Extents);
    Extent Referred{compactJson(reference(Table.size())).size(), 1};
    bool Saves = Parts[Number].Uses > 1 && Inline.Bytes > 2 * Referred.Bytes;
    if (Saves || Inline.Depth >= MaxInlineDepth) {
      Table.push_back(writeNode(Number));
      Parts[Number].InTable = Table.size() - 1;
    }
    Extents.push_back(Parts[Number].InTable ? Referred : Inline);
  }
}

Json ExpressionWriter::writeNode(std::uint32_t Number) const {
  if (std::optional<std::size_t> Position = Parts.at(Number).InTable)
    return reference(*Position);
  const ExpressionGraph::Node &Node = Graph.nodes()[Number];
  Json Out = withoutOperands(*Node.Part);
  for (std::uint32_t Operand : Node.operands())
    Out.push_back(writeNode(Operand));
  return Out;
}

} // namespace vkkc
