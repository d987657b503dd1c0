#include "Arrays/Products/Run.h"

#include "Arrays/Plan/Traversal.h"

using namespace llvm;

namespace vkkc::arrays {
namespace {

constexpr unsigned WidestAccess = 16;

Expression isMultiple(const Expression &Number, unsigned Of) { return !(Number & (Of - 1)); }

bool canBeWide(const Node *Leaf, unsigned Axis, unsigned Width, HostTranslator &Host) {
  if (Leaf->Is != Node::Kind::Load || !Leaf->uses(Axis) || !isPowerOf2_32(Leaf->Bytes) ||
      Leaf->Bytes * Width < 4 || !Host.addressOf(Leaf->First) ||
      !all_of(Leaf->Numbers, [&](Value *Stride) { return Host.of(Stride).has_value(); }))
    return false;
  uint64_t Dense = denseAxesOf(Leaf, Leaf->Numbers.size(), Host);
  return Dense == 0 || (Dense >> Axis & 1) != 0;
}

Expression fitsWide(ArrayRef<const Node *> Loads, const AxisGroup &Along, unsigned Width,
                    HostTranslator &Host) {
  Expression Fits = Loads.empty() ? 0 : isMultiple(Along.Extents.back(), Width);
  for (const Node *Load : Loads) {
    Expression Bits = *Host.addressOf(Load->First);
    for (auto [Axis, Stride] : enumerate(Load->Numbers)) {
      Expression Bytes = *Host.of(Stride) * Load->Alignment;
      if (Axis == Along.Axes.back())
        Fits = both(Fits, equal(Bytes, Load->Bytes));
      else
        Bits = Bits | Bytes;
    }
    Fits = both(Fits, isMultiple(Bits, std::min(WidestAccess, Load->Bytes * Width)));
  }
  return zeroIfLonger(MaxConditionNodes, Fits);
}

Align alignmentAt(unsigned Byte, unsigned Bytes) {
  return commonAlignment(Align(std::min(Bytes, WidestAccess)), Byte);
}

Value *newWideVariable(IRBuilderBase &B, unsigned Bytes) {
  Node Whole;
  Whole.Bytes = Whole.Alignment = Bytes;
  return newElement(B, &Whole);
}

} // namespace

WideAccesses WideAccesses::along(const AxisGroup &Along, ArrayRef<const Node *> Roots,
                                 unsigned Width, HostTranslator &Host) {
  std::vector<const Node *> Loads = leavesOf(Roots);
  erase_if(Loads,
           [&](const Node *Leaf) { return !canBeWide(Leaf, Along.Axes.back(), Width, Host); });
  return {Loads, Width, fitsWide(Loads, Along, Width, Host)};
}

WideAccesses WideAccesses::of(const Product &Whole, const Side &Part, ArrayRef<const Node *> Roots,
                              unsigned Width, HostTranslator &Host) {
  if (Part.RunsAlongDepth.constant())
    return along(Part.RunsAlongDepth.is(1) ? Whole.Depth : Part.Own, Roots, Width, Host);
  WideAccesses Either = along(Part.Own, along(Whole.Depth, Roots, Width, Host).Nodes, Width, Host);
  Either.When =
      select(Part.RunsAlongDepth, fitsWide(Either.Nodes, Whole.Depth, Width, Host), Either.When);
  return Either;
}

// Frozen, or the optimizer would share the loads with the narrow ones of another branch.
Values loadWide(IRBuilderBase &B, Value *Address, unsigned Bytes) {
  Values Words;
  for (unsigned Byte = 0; Byte < Bytes; Byte += 4)
    Words.push_back(B.CreateFreeze(B.CreateAlignedLoad(
        B.getInt32Ty(), B.CreatePtrAdd(Address, B.getInt32(Byte)), alignmentAt(Byte, Bytes))));
  return Words;
}

void storeWide(IRBuilderBase &B, Value *Address, ArrayRef<Value *> Words) {
  for (auto [Index, Word] : enumerate(Words))
    B.CreateAlignedStore(Word, B.CreatePtrAdd(Address, B.getInt32(4 * Index)),
                         alignmentAt(4 * Index, 4 * Words.size()));
}

Values packElements(IRBuilderBase &B, const Node *Like, const Values &Variables) {
  Value *Whole = newWideVariable(B, Variables.size() * Like->Bytes);
  for (auto [Index, Variable] : enumerate(Variables))
    copyElement(B, Like, B.CreatePtrAdd(Whole, B.getInt32(Index * Like->Bytes)), Variable);
  return loadWide(B, Whole, Variables.size() * Like->Bytes);
}

Run::Run(const Coder &Code, WideAccesses Wide)
    : Code(Code), Wide(std::move(Wide)), IsWide(Code.test(this->Wide.When)) {}

Int Run::clamped(Int Position, unsigned Which, const Expression &Count) const {
  Int Back = choose(IsWide, Code.number(Wide.Width - Which % Wide.Width), Code.number(1));
  return Position.atMost(Code.index(Count) - Back);
}

void Run::addInSide(const Product &Whole, const Side &Part, const Values &Indices, Int Own,
                    Int Depth) {
  auto Clamp = [&](Int Position, const AxisGroup &Group, const Expression &IsFast) {
    Int IfFast = clamped(Position, Points.size(), Group.Count);
    return choose(Code.test(IsFast), IfFast, Position.atMost(Code.index(Group.Count) - 1));
  };
  Values Placed = Code.place(Indices, Part.Own, Clamp(Own, Part.Own, !Part.RunsAlongDepth));
  add(Code.place(Placed, Whole.Depth, Clamp(Depth, Whole.Depth, Part.RunsAlongDepth)));
}

void Run::fetch(ArrayRef<const Node *> Roots) {
  IRBuilderBase &B = Code.B;
  for (const Node *Leaf : leavesOf(Roots)) {
    if (Leaf->Is == Node::Kind::Value)
      continue;
    if (Wide.When.is(0) || !is_contained(Wide.Nodes, Leaf)) {
      for (Elements &Point : Points)
        Point.at(Leaf, 0);
      continue;
    }
    Values Variables;
    for (Elements &Point : Points)
      Point.define(Leaf, Variables.emplace_back(newElement(B, Leaf)));
    auto FetchWide = [&] {
      for (unsigned First = 0; First < Points.size(); First += Wide.Width) {
        unsigned Bytes = Wide.Width * Leaf->Bytes;
        Value *Whole = newWideVariable(B, Bytes);
        storeWide(B, Whole, loadWide(B, Points[First].address(Leaf, 0), Bytes));
        for (unsigned Index = 0; Index < Wide.Width; ++Index)
          copyElement(B, Leaf, Variables[First + Index],
                      B.CreatePtrAdd(Whole, B.getInt32(Index * Leaf->Bytes)));
      }
    };
    emitIfElse(B, IsWide, FetchWide, [&] {
      for (auto [Point, Variable] : zip(Points, Variables))
        copyElement(B, Leaf, Variable, Point.address(Leaf, 0));
    });
  }
}

Values Run::wordsAt(ArrayRef<Worded> Nodes, unsigned Which) {
  Values Words;
  for (const Worded &Each : Nodes)
    append_range(Words, Each.read(Code.B, Points[Which].at(Each.Of, 0)));
  return Words;
}

void Run::store(const Node *Target, const Values &Variables, const Values &AreInside, Int Shift) {
  IRBuilderBase &B = Code.B;
  auto AddressOf = [&](unsigned Which) {
    return Code.advance(Points[Which].address(Target, 0), Shift, Target->Bytes);
  };
  auto StoreWide = [&] {
    Values Words = packElements(B, Target, Variables);
    storeWide(B, AddressOf(0), Words);
  };
  emitIfElse(B, is_contained(Wide.Nodes, Target) ? IsWide : B.getFalse(), StoreWide, [&] {
    for (unsigned Which = 0; Which < Points.size(); ++Which)
      emitIf(B, Which == 0 ? B.getTrue() : AreInside[Which],
             [&] { copyElement(B, Target, AddressOf(Which), Variables[Which]); });
  });
}

void emitResults(const Coder &Code, const Product &Of, const Destination &Into, Values Indices,
                 Int Row, Int Column, ArrayRef<Values> Totals) {
  IRBuilderBase &B = Code.B;
  const AxisGroup &Columns = Of.Right.Own;
  unsigned Width = Totals.front().size();
  Values AreInside;
  for (unsigned Which = 0; Which < Width; ++Which)
    AreInside.push_back(Column + Which < Code.index(Columns.Count));
  Indices.resize(Of.outerRank());
  // A point past the last column repeats that one, so it reads nothing that another writes.
  auto RunFor = [&](ArrayRef<const Node *> Accesses) {
    Run Made(Code, WideAccesses::along(Columns, Accesses, Width, Code.Host));
    Values InRow = Code.place(Indices, Of.Left.Own, Row);
    for (unsigned Which = 0; Which < Width; ++Which)
      Made.add(Code.place(InRow, Columns, Made.clamped(Column + Which, Which, Columns.Count)));
    return Made;
  };
  auto Finish = [&] {
    std::vector<const Node *> Loads = leavesOf(Into.Source);
    erase_if(Loads, [&](const Node *Leaf) { return is_contained(Into.Stored, Leaf); });
    Run Made = RunFor(to_vector(concat<const Node *const>(Loads, ArrayRef(Into.Target))));
    Made.fetch(Loads);
    Values Results;
    for (unsigned Which = 0; Which < Width; ++Which) {
      for (auto [Load, Variables] : zip(Into.Stored, Totals))
        Made[Which].define(Load, Variables[Which]);
      Results.push_back(Made[Which].at(Into.Source, 0));
    }
    Made.store(Into.Target, Results, AreInside, Code.number(0));
  };
  auto Keep = [&] {
    Run Made = RunFor(Into.Stored.front());
    Int Part = Code.id(codes::id_kind::group_id, 1);
    Made.store(Into.Stored.front(), Totals.front(), AreInside,
               Part * Code.index(Of.Batch.Count * Of.Left.Own.Count * Columns.Count));
    for (unsigned Which = 1; Which < Totals.size(); ++Which)
      emitIf(B, Column.equals(0), [&] {
        const Node *Beside = Into.Stored[Which];
        copyElement(B, Beside, Made[0].address(Beside, 0), Totals[Which].front());
      });
  };
  emitIf(B, B.CreateAnd(Row < Code.index(Of.Left.Own.Count), AreInside.front()), [&] {
    emitIfElse(B, Code.test(Into.Finishes), Finish, [&] { Into.Keeps ? void() : Keep(); });
    if (Into.Keeps)
      Keep();
  });
}

} // namespace vkkc::arrays
