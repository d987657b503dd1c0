#include "SharedExpressions.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace vkkc {
namespace {

constexpr const char *TableKey = "expressions";
constexpr const char *ReferenceOperator = "shared";

/// Calls Visit for each whole expression of a kernel that vkkc wrote.
template <class Visitor> void visitExpressions(Json &Part, Visitor Visit) {
  static const std::set<std::string> Single{"holds", "bytes", "when", "shared_bytes", "value"};
  if (Part.is_primitive())
    return;
  for (auto &[Key, Value] : Part.items()) {
    if (Single.contains(Key))
      Visit(Value);
    else if (Key == "workgroup_size" || Key == "groups")
      std::ranges::for_each(Value, Visit);
    else
      visitExpressions(Value, Visit);
  }
}

/// Holds each distinct subexpression once. An operand is there as a list of its number alone.
class ExpressionGraph {
public:
  /// Leaves the expression's number in its place.
  void add(Json &Tree) {
    intern(Tree);
    countUse(Tree);
  }

  /// The reverse of add, once all are added.
  void write(Json &Tree) {
    if (!Tree.is_array())
      return;
    Node &Found = Nodes[Tree[0]];
    if (!Found.IsWritten) {
      Found.IsWritten = true;
      for (Json &Item : Found.Form)
        write(Item);
      Json Reference = Json::array({ReferenceOperator, Table.size()});
      if (Found.Uses > 1 && compactJson(Found.Form).size() > 2 * compactJson(Reference).size())
        Table.push_back(std::exchange(Found.Form, Reference));
    }
    Tree = Found.Form;
  }

  Json Table = Json::array();

private:
  struct Node {
    Json Form;
    unsigned Uses = 0;
    bool IsWritten = false;
  };

  void intern(Json &Tree) {
    if (!Tree.is_array())
      return;
    for (Json &Item : Tree)
      intern(Item);
    auto [Known, IsNew] = Numbers.try_emplace(compactJson(Tree), Nodes.size());
    if (IsNew) {
      for (const Json &Item : Tree)
        countUse(Item);
      Nodes.push_back({Tree});
    }
    Tree = Json::array({Known->second});
  }

  void countUse(const Json &Item) {
    if (Item.is_array())
      ++Nodes[Item[0]].Uses;
  }

  std::vector<Node> Nodes;
  std::map<std::string, std::size_t> Numbers;
};

class Expander {
public:
  void expandKernel(nlohmann::json &Kernel, const std::string &Path) {
    Table.clear();
    Place = Path;
    for (nlohmann::json &Entry : Kernel[TableKey]) {
      Extent Size = expand(Entry);
      Table.emplace_back(std::move(Entry), Size);
    }
    Kernel.erase(TableKey);
    expand(Kernel);
  }

private:
  struct Extent {
    std::size_t Bytes = 0; ///< Of JSON, at the least.
    int Depth = 0;
  };

  [[noreturn]] void fail(const std::string &Problem) const {
    throw ManifestError(Place + ": " + Problem);
  }

  Extent expand(nlohmann::json &Value) {
    if (Value.is_primitive())
      return {2 + (Value.is_string() ? Value.get_ref<const std::string &>().size() : 0), 0};
    if (Value.is_array() && Value.size() == 2 && Value[0] == ReferenceOperator &&
        Value[1].is_number())
      return follow(Value);
    Extent Whole{2, 1};
    for (nlohmann::json &Item : Value) {
      Extent Part = expand(Item);
      Whole = {Whole.Bytes + Part.Bytes, std::max(Whole.Depth, Part.Depth + 1)};
    }
    if (Whole.Depth > MaxManifestNesting)
      fail("with its expressions written out, it is nested more than " +
           std::to_string(MaxManifestNesting) + " deep");
    return Whole;
  }

  Extent follow(nlohmann::json &Reference) {
    std::uint32_t Position = JsonNode(Reference[1], Place).word();
    if (Position >= Table.size())
      fail(Reference.dump() + " names no earlier item of '" + TableKey + "'");
    const auto &[Entry, Size] = Table[Position];
    // Each item can double the one before it.
    if (CopiedBytes += Size.Bytes; CopiedBytes > MaxManifestBytes)
      fail("with its expressions written out, the manifest is larger than " +
           std::to_string(MaxManifestBytes >> 20) + " MiB");
    Reference = Entry;
    return Size;
  }

  std::vector<std::pair<nlohmann::json, Extent>> Table;
  std::string Place;
  std::size_t CopiedBytes = 0;
};

} // namespace

bool shareExpressions(Json &Kernel) {
  ExpressionGraph Graph;
  visitExpressions(Kernel, [&](Json &Tree) { Graph.add(Tree); });
  visitExpressions(Kernel, [&](Json &Tree) { Graph.write(Tree); });
  if (Graph.Table.empty())
    return false;
  Kernel[TableKey] = std::move(Graph.Table);
  return true;
}

bool expandExpressions(nlohmann::json &Document) {
  Expander Kernels;
  bool HasTable = false;
  std::vector<JsonNode> Nodes = JsonNode(Document, "")["kernels"].items();
  for (std::size_t I = 0; I < Nodes.size(); ++I) {
    if (std::optional<JsonNode> Table = Nodes[I].find(TableKey); Table && !Table->items().empty()) {
      Kernels.expandKernel(Document["kernels"][I], "kernels[" + std::to_string(I) + "]");
      HasTable = true;
    }
  }
  return HasTable;
}

} // namespace vkkc
