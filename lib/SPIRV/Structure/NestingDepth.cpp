#include "Structure/NestingDepth.h"

using namespace llvm;

namespace vkkc {
namespace {

using Kind = Statement::Kind;

struct Summary {
  /// The level of the outermost statement that is jumped out of. A return has 0.
  unsigned Reach;
  unsigned Conditions = 0;
  unsigned Constructs = 0;
};

class Measurer {
public:
  Summary visit(const Sequence &Row, unsigned Level) {
    Summary Whole{Level};
    unsigned Exits = 0;
    for (const Statement &Each : Row) {
      Summary Inner = visit(Each, Level);
      Whole = {std::min(Whole.Reach, Inner.Reach),
               std::max(Whole.Conditions, Exits + Inner.Conditions),
               std::max(Whole.Constructs, Inner.Constructs)};
      Exits += Inner.Reach < Level ? 1 : 0;
    }
    return Whole;
  }

private:
  Summary visit(const Statement &Each, unsigned Level) {
    if (Each.Is == Kind::Code)
      return {Level};
    if (Each.Target || Each.Is == Kind::Return)
      return {Levels.lookup(Each.Target)};
    Levels[&Each] = Level;
    Summary Body = visit(Each.Body, Level + 1);
    if (Each.Is == Kind::Scope || Each.Is == Kind::Loop)
      return {Body.Reach, Body.Conditions, Body.Constructs + 1};
    Summary Otherwise = visit(Each.Otherwise, Level + 1);
    return {std::min(Body.Reach, Otherwise.Reach),
            std::max(Body.Conditions, Otherwise.Conditions) + 1,
            std::max(Body.Constructs, Otherwise.Constructs)};
  }

  DenseMap<const Statement *, unsigned> Levels;
};

} // namespace

unsigned nestingDepth(const Sequence &Program) {
  Summary Whole = Measurer().visit(Program, 1);
  return std::max(Whole.Conditions, Whole.Constructs);
}

} // namespace vkkc
