// A team computes up to 4 x 4 totals. Each of its lanes takes four elements along the depth at a
// time, so it reads a square of each side, with wide loads whichever way the side's memory runs.
// The lanes' totals then meet in shared memory.

#include "Arrays/Products/EmitProduct.h"

#include "Arrays/Products/Tile.h"

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// The totals that one invocation combines from shared memory in a round.
constexpr unsigned Radix = 8;

class DirectEmitter {
public:
  DirectEmitter(const Coder &Code, const Product &Of, const Destination &Into)
      : Code(Code), B(Code.B), Of(Of), Into(Into), Shape(directShapeOf(Of)),
        MaxRows(Of.Left.Own.empty() ? 1 : DirectSide), Lanes(Code.fixed(Shape.Lanes)),
        Self(Code.id(codes::id_kind::local_id).word()),
        Teams(Code.fixed(Shape.Invocations) / Lanes), IsAcross(Code.test(Shape.IsAcross)),
        Lane(choose(IsAcross, Self / Teams, Self % Lanes)), FirstRow(Self), FirstColumn(Self),
        Indices(Of.Scope.size(), *Code.index(0)) {}

  Grid run() {
    Int Team =
        Code.id(codes::id_kind::group_id) * Teams + choose(IsAcross, Self % Teams, Self / Lanes);
    // Teams past the last repeat its work, so that all reach the barriers.
    place(Team.atMost(Code.index(Shape.Teams) - 1));
    Uniforms = Code.wordsAt(Of.Uniforms, Indices);
    Values Identity = identityOf(Code, Of.Total);
    for (unsigned Which = 0; Which < MaxRows * DirectSide; ++Which)
      Totals.emplace_back(B, Identity);
    Int Start = (Code.id(codes::id_kind::group_id, 1) * Lanes + Lane) * DirectSide;
    Int Stride = Code.index(directParts(Of)) * Lanes * DirectSide;
    Int End = Code.index(Of.Depth.Count);
    // With one row there are registers for two steps' loads, which then wait together.
    Code.walk(Start, End, Stride * (MaxRows == 1 ? 2 : 1), [&](Int First) {
      // Without a condition, a driver moves each load down to its use.
      Squares Now = fetch(First, First < Int(B, emitHidden(B, *End)));
      if (MaxRows > 1)
        return addTerms(Now, First);
      Squares Next = fetch(First + Stride, First + Stride < End);
      addTerms(Now, First);
      emitIf(B, First + Stride < End, [&] { addTerms(Next, First + Stride); });
    });

    Slots = Code.sharedMemory(Shape.Invocations * (DirectSide * Of.Total.bytes()), "partial");
    Value *Writes = B.CreateAnd({Lane.equals(0), Team < Code.index(Shape.Teams)});
    Code.repeat(Code.fixed(Shape.Rows), Unrolling::Never, [&](Int Row) {
      Register Partial(B, rowOfTotals(Row));
      emitIf(B, Lanes > 1, [&] { combineLanes(Partial); });
      emitIf(B, Writes, [&] {
        emitResults(Code, Of, Into, Indices, FirstRow + Row, FirstColumn,
                    variablesOf(Partial.get()));
      });
    });
    return {Shape.Invocations,
            {ceilDiv(Shape.Teams, Shape.Invocations / Shape.Lanes), directParts(Of)}};
  }

private:
  struct Squares {
    Run Left;
    Run Right;
  };

  void place(Int Team) {
    Expression Down = ceilDiv(Of.Left.Own.Count, DirectSide);
    Expression Across = ceilDiv(Of.Right.Own.Count, DirectSide);
    if (!Of.Batch.empty()) {
      auto [Batch, InBatch] = Code.divide(Team, Down * Across);
      Indices = Code.place(Indices, Of.Batch, Batch);
      Team = InBatch;
    }
    auto [Slow, Fast] = Code.divide(Team, select(Shape.RowsAreFastest, Down, Across));
    Value *RowsAreFastest = Code.test(Shape.RowsAreFastest);
    FirstRow = MaxRows == 1 ? Code.index(0) : choose(RowsAreFastest, Fast, Slow) * DirectSide;
    FirstColumn = (MaxRows == 1 ? Team : choose(RowsAreFastest, Slow, Fast)) * DirectSide;
  }

  static unsigned pointsOf(const Side &Part) {
    return Part.Own.empty() ? DirectSide : DirectSide * DirectSide;
  }

  Run squareAt(const Side &Part, Int FirstOwn, Int First) {
    Value *AlongDepth = Code.test(Part.RunsAlongDepth);
    Run Square(Code, WideAccesses::of(Of, Part, Part.roots(), DirectSide, Code.Host));
    for (unsigned Which = 0; Which < pointsOf(Part); ++Which) {
      Int Slow = Code.number(Which / DirectSide);
      Int Fast = Code.number(Which % DirectSide);
      Square.addInSide(Of, Part, Indices, FirstOwn + choose(AlongDepth, Slow, Fast),
                       First + choose(AlongDepth, Fast, Slow));
    }
    return Square;
  }

  Squares fetch(Int First, Value *Condition) {
    Squares Made{squareAt(Of.Left, FirstRow, First), squareAt(Of.Right, FirstColumn, First)};
    emitIf(B, Condition, [&] {
      Made.Right.fetch(Of.Right.roots());
      Made.Left.fetch(Of.Left.roots());
    });
    return Made;
  }

  /// The words of the side's factors, for each of its rows and then each place along the depth.
  std::vector<Values> factorsOf(const Side &Part, Run &Square) {
    Value *AlongDepth = Code.test(Part.RunsAlongDepth);
    std::vector<Values> Read;
    Read.reserve(pointsOf(Part));
    for (unsigned Which = 0; Which < pointsOf(Part); ++Which)
      Read.push_back(Square.wordsAt(Part.Factors, Which));
    std::vector<Values> Elements;
    for (unsigned Which = 0; Which < Read.size(); ++Which) {
      unsigned Mirrored = Which % DirectSide * DirectSide + Which / DirectSide;
      Elements.push_back(selectWords(B, AlongDepth, Read[Which], Read[Mirrored % Read.size()]));
    }
    return Elements;
  }

  void addTerms(Squares &Fetched, Int First) {
    std::vector<Values> Left = factorsOf(Of.Left, Fetched.Left);
    std::vector<Values> Right = factorsOf(Of.Right, Fetched.Right);
    Value *IsWhole = Code.test(!(Of.Depth.Count & (DirectSide - 1)));
    for (unsigned Step = 0; Step < DirectSide; ++Step) {
      Value *IsInside =
          Step == 0 ? B.getTrue() : B.CreateOr(IsWhole, First + Step < Code.index(Of.Depth.Count));
      for (auto [Which, Total] : enumerate(Totals)) {
        Values Before = Total.get();
        auto Arguments = to_vector(
            concat<Value *const>(Before, Left[Which / DirectSide * DirectSide + Step],
                                 Right[Which % DirectSide * DirectSide + Step], Uniforms));
        Total.set(selectWords(B, IsInside, callForWords(B, Of.AddTerm, Arguments), Before));
      }
    }
  }

  /// The words of its totals in turn. Those that the pipeline does not use are not computed.
  Values rowOfTotals(Int Row) {
    Value *HasRows = Code.fixed(Shape.Rows) > 1;
    Value *HasColumns = Code.fixed(Shape.Columns) > 1;
    Values Chosen;
    for (unsigned Each = 0; Each < MaxRows; ++Each) {
      Values First = Totals[Each * DirectSide].get();
      Values Words = First;
      for (unsigned Column = 1; Column < DirectSide; ++Column)
        append_range(Words,
                     selectWords(B, HasColumns, Totals[Each * DirectSide + Column].get(), First));
      Chosen =
          Each == 0 ? Words : selectWords(B, B.CreateAnd(HasRows, Row.equals(Each)), Words, Chosen);
    }
    return Chosen;
  }

  Values variablesOf(ArrayRef<Value *> Row) {
    Values Variables;
    for (; !Row.empty(); Row = Row.drop_front(Of.Total.Count))
      Variables.push_back(Of.Total.write(B, Row));
    return Variables;
  }

  /// Leaves the team's totals with its lane 0.
  void combineLanes(const Register &Partial) {
    unsigned Words = DirectSide * Of.Total.Count;
    Int Pitch = choose(IsAcross, Teams, Code.number(1));
    auto WordAt = [&](Int Lanes, unsigned Which) {
      Value *Slot = Code.advance(Slots, Self + Lanes * Pitch, Words * Of.Total.wordBytes());
      return std::pair(B.CreateConstGEP1_32(Of.Total.Word, Slot, Which),
                       commonAlignment(Align(16), Which * Of.Total.wordBytes()));
    };
    auto Publish = [&] {
      Values Own = Partial.get();
      for (auto [Which, Word] : enumerate(Own)) {
        auto [Address, Alignment] = WordAt(Code.number(0), Which);
        B.CreateAlignedStore(Word, Address, Alignment);
      }
    };
    auto Absorb = [&](Int Distance) {
      Values Other;
      for (unsigned Which = 0; Which < Words; ++Which) {
        auto [Address, Alignment] = WordAt(Distance, Which);
        Other.push_back(B.CreateAlignedLoad(Of.Total.Word, Address, Alignment));
      }
      Values Own = variablesOf(Partial.get());
      Values Theirs = variablesOf(Other);
      Values Combined;
      for (auto [First, Second] : zip(Own, Theirs))
        append_range(Combined,
                     Of.Total.read(B, callElementFunction(B, Of.reduction(), {First, Second})));
      Partial.set(Combined);
    };
    Publish();
    Code.barrier();
    Int Rounds = Code.number(1);
    for (unsigned Covered = Radix; Covered < maxDirectInvocations(Of); Covered *= Radix)
      Rounds = Rounds + choose(Lanes > Covered, Code.number(1), Code.number(0));
    Code.repeat(Rounds, Unrolling::ByDriver, [&](Int Round) {
      Int Holders(B, B.CreateLShr(*Lanes, *(Round * Log2_32(Radix))));
      Int Left = (Holders + (Radix - 1)) / Radix;
      emitIf(B, Lane < Left, [&] {
        Code.repeat(Holders / Left - 1, Unrolling::ByDriver,
                    [&](Int Which) { Absorb((Which + 1) * Left); });
        Publish();
      });
      Code.barrier();
    });
  }

  const Coder &Code;
  IRBuilderBase &B;
  const Product &Of;
  const Destination &Into;
  DirectShape Shape;
  unsigned MaxRows;
  Int Lanes;
  Int Self;
  Int Teams;
  Value *IsAcross;
  Int Lane;
  Int FirstRow;
  Int FirstColumn;
  Values Indices;
  Values Uniforms;
  std::vector<Register> Totals;
  Value *Slots = nullptr;
};

} // namespace

Grid emitDirect(const Coder &Code, const Product &Of, const Destination &Into) {
  return DirectEmitter(Code, Of, Into).run();
}

} // namespace vkkc::arrays
