#include "vkkc/Manifest/ExpressionGraph.h"

namespace vkkc {

std::uint32_t ExpressionGraph::add(const Expression &Tree) {
  if (auto Found = Known.find(Tree.digest()); Found != Known.end())
    return Found->second;
  struct Unfinished {
    Node Made;
    std::size_t Operands = 0;
  };
  // A tree may be too deep for recursion.
  std::vector<Unfinished> Path{{{&Tree}}};
  for (;;) {
    Unfinished &Last = Path.back();
    if (std::span Operands = Last.Made.Part->operands(); Last.Operands < Operands.size()) {
      const Expression &Operand = Operands[Last.Operands];
      if (auto Found = Known.find(Operand.digest()); Found != Known.end())
        Last.Made.Numbers[Last.Operands++] = Found->second;
      else
        Path.push_back({{&Operand}});
      continue;
    }
    auto Number = static_cast<std::uint32_t>(Nodes.size());
    Known.emplace(Last.Made.Part->digest(), Number);
    Nodes.push_back(Last.Made);
    Path.pop_back();
    if (Path.empty())
      return Number;
  }
}

} // namespace vkkc
