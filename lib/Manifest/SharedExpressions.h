// Writes a kernel's expressions as JSON, either in full or with the table `expressions` that
// `["shared", N]` refers to.
#pragma once

#include "Json.h"
#include "vkkc/Manifest/ExpressionGraph.h"

namespace vkkc {

class ExpressionWriter {
public:
  explicit ExpressionWriter(const Kernel &Entry);

  /// Of the JSON of all the kernel's expressions, written in full. It saturates.
  std::size_t bytesInFull() const { return BytesInFull; }
  std::size_t depthInFull() const { return DepthInFull; }

  /// From now on, a part that is repeated or lies too deep goes in the table.
  void share();
  /// For an expression of the kernel.
  Json write(const Expression &Tree) { return writeNode(Graph.add(Tree)); }
  const Json &table() const { return Table; }

private:
  struct Part {
    unsigned Uses = 0;
    std::optional<std::size_t> InTable;
  };

  void count(const Expression &Tree);
  void count(const Precondition &Condition);
  void count(const Variant &Way);
  void count(const Step &Each);
  Json writeNode(std::uint32_t Number) const;

  ExpressionGraph Graph;
  std::vector<std::uint32_t> Wholes;
  std::vector<Part> Parts;
  std::size_t BytesInFull = 0;
  std::size_t DepthInFull = 0;
  Json Table = Json::array();
};

} // namespace vkkc
