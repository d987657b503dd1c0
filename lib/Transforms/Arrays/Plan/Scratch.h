// The scratch buffer of an array kernel. It starts with the slots, in which scalars pass from step
// to step. After them come the regions, for temporaries and intermediate results, which share
// memory wherever their lifetimes allow.
#pragma once

#include "Arrays/Graph.h"
#include "vkkc/IR/HostTranslator.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>

namespace vkkc::arrays {

/// Places are counted in units of this many bytes, to which every region is aligned.
inline constexpr unsigned ScratchUnit = 256;

class Scratch {
public:
  /// Of steps, by their positions in the plan; both ends count.
  using Interval = std::pair<std::size_t, std::size_t>;

  struct Region {
    Expression Units;
    /// The position of the first step after it is made.
    std::size_t MadeAt = 0;
    std::optional<Interval> Lifetime = std::nullopt;
    Expression Start = 0;
  };

  Scratch(llvm::Function &Entry, Graph &Nodes, HostTranslator &Host)
      : Entry(Entry), Nodes(Nodes), Host(Host) {}

  /// Returns its offset in bytes.
  std::uint32_t addSlot(unsigned Bytes, unsigned Alignment = 4);

  /// Address is a call of ArrayBuiltin::Region. It needs Bytes only if When.
  void reserve(llvm::Value *Address, const Expression &Bytes, const Expression &When,
               std::size_t MadeAt);
  /// Returns the address of a new region.
  llvm::Value *allocate(const Expression &Bytes, const Expression &When, std::size_t MadeAt);
  /// A load of a row-major array.
  const Node *array(const Node &Like, llvm::Value *Address, const Values &Extents);

  /// Loops are those around the step.
  void noteUse(llvm::Value *Address, std::size_t Step, llvm::ArrayRef<Interval> Loops);
  /// Gives each region that is used its start. Returns the bytes that the slots take, with the
  /// regions whose sizes depend on no variable.
  Expression layOut();
  const Region &regionAt(llvm::Value *Address) const { return Regions.find(Address)->second; }

private:
  llvm::Function &Entry;
  Graph &Nodes;
  HostTranslator &Host;
  std::uint32_t SlotBytes = 0;
  llvm::MapVector<llvm::Value *, Region> Regions;
};

} // namespace vkkc::arrays
