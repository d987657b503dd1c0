#include "GroupEarlyExits.h"

using namespace llvm;

namespace vkkc {
namespace {

using Kind = Statement::Kind;

/// Shallower code stays as it is, since a scope costs a test.
constexpr unsigned HarmlessNesting = 24;
constexpr unsigned ExitsInGroup = 12;

/// A statement of a row.
struct Part {
  Sequence::iterator Place;
  bool MayExit;
  /// How deep the driver's conditions go inside it.
  unsigned Nesting;
};

unsigned exitsAmong(ArrayRef<Part> Parts) {
  return count_if(Parts, [](const Part &Each) { return Each.MayExit; });
}

/// The greatest nesting in a row, and the index of the part that has it.
std::pair<unsigned, size_t> deepest(ArrayRef<Part> Parts) {
  std::pair<unsigned, size_t> Found;
  unsigned Exits = 0;
  for (auto [Index, Each] : enumerate(Parts)) {
    Found = std::max(Found, {Exits + Each.Nesting, Index});
    Exits += Each.MayExit ? 1 : 0;
  }
  return Found;
}

Part enclose(Sequence &Row, ArrayRef<Part> Parts) {
  auto Scope = Row.insert(Parts.front().Place, {Kind::Scope, nullptr, nullptr, {}, {}});
  Scope->Body.splice(Scope->Body.end(), Row, Parts.front().Place, std::next(Parts.back().Place));
  return {Scope, true, deepest(Parts).first};
}

/// The last part stays outside, as it may be a loop's closing test.
std::vector<Part> encloseInGroups(Sequence &Row, ArrayRef<Part> Parts) {
  std::vector<Part> Fewer;
  size_t First = 0;
  unsigned Exits = 0;
  for (size_t End = 1; End < Parts.size(); ++End) {
    if (Parts[End - 1].MayExit && ++Exits % ExitsInGroup == 0) {
      Fewer.push_back(enclose(Row, Parts.slice(First, End - First)));
      First = End;
    }
  }
  append_range(Fewer, Parts.drop_front(First));
  return Fewer;
}

/// Returns the nesting that remains.
unsigned flatten(Sequence &Row, std::vector<Part> Parts) {
  while (exitsAmong(Parts) > HarmlessNesting)
    Parts = encloseInGroups(Row, Parts);
  // Short rows add up too, if each holds the next.
  auto [Nesting, Index] = deepest(Parts);
  ArrayRef<Part> Before = ArrayRef(Parts).take_front(Index);
  if (Nesting <= HarmlessNesting || exitsAmong(Before) < 2)
    return Nesting;
  std::vector<Part> Fewer{enclose(Row, Before)};
  append_range(Fewer, drop_begin(Parts, Index));
  return deepest(Fewer).first;
}

class Grouper {
public:
  struct Summary {
    /// The depth of the outermost statement that is jumped out of. A return has 0.
    unsigned Reach;
    unsigned Nesting;
  };

  Summary visit(Sequence &Row, unsigned Depth) {
    unsigned Reach = Depth;
    std::vector<Part> Parts;
    for (auto Place = Row.begin(); Place != Row.end(); ++Place) {
      // This leaves the entry block, which must come first, outside any group.
      if (Place->Is == Kind::Code)
        continue;
      Summary Inner = visit(*Place, Depth);
      Parts.push_back({Place, Inner.Reach < Depth, Inner.Nesting});
      Reach = std::min(Reach, Inner.Reach);
    }
    return {Reach, flatten(Row, std::move(Parts))};
  }

private:
  Summary visit(Statement &Each, unsigned Depth) {
    if (Each.Target || Each.Is == Kind::Return)
      return {Depths.lookup(Each.Target), 0};
    Depths[&Each] = Depth;
    Summary Body = visit(Each.Body, Depth + 1), Otherwise = visit(Each.Otherwise, Depth + 1);
    return {std::min(Body.Reach, Otherwise.Reach),
            std::max(Body.Nesting, Otherwise.Nesting) + (Each.Is == Kind::If ? 1 : 0)};
  }

  DenseMap<const Statement *, unsigned> Depths;
};

} // namespace

void groupEarlyExits(Sequence &Program) { Grouper().visit(Program, 1); }

} // namespace vkkc
