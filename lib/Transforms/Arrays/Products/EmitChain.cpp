// A workgroup takes some rows, and goes along them a tile of scores at a time. Each invocation
// keeps a partial result of each reduction for its rows, and those meet at the end of the pass. In
// the last pass the weights go to shared memory, as the left side of the second product.

#include "Arrays/Products/EmitProduct.h"

#include "Arrays/Products/Meaning.h"
#include "Arrays/Products/Tile.h"

#include <llvm/ADT/MapVector.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// Something for each row that an invocation holds.
struct PerRow {
  Worded Form;
  std::vector<Register> Rows;
};

class ChainEmitter {
public:
  ChainEmitter(const Coder &Code, const Chain &Of)
      : Code(Code), B(Code.B), Of(Of), Shapes(tileShapesOf(Of)),
        Given(assignTile(Code, Of.Second, Shapes.second.height(), Shapes.second.width(), 1)),
        RunLength(runLength()), Result(Code, Of.Second, Shapes.second, RunLength, Given.Indices),
        Rows(Result.rows()) {}

  Grid run(const Destination &Into) {
    reserveMemory();
    if (Of.Online)
      start(Of.Online->Max);
    for (const auto &Pass : Of.Passes) {
      for (const Node *Reduction : Pass)
        start(Reduction);
      Int Width = Code.fixed(Shapes.first.width());
      Code.repeat(((Given.End - 1) / Width + 1).word(), Unrolling::Never, [&](Int Which) {
        emitTile(Pass, (Code.index(0) + Which) * Width, &Pass == &Of.Passes.back());
      });
      for (const Node *Reduction : Pass)
        finish(Reduction);
    }
    Result.forEachRun(Unrolling::Never, [&](Int Row, Int Column, const auto &Totals) {
      emitRun(Into, Row, Column, Totals);
    });
    return {Shapes.first.invocations(), {Given.Groups, 1}};
  }

private:
  Worded formOf(const Node *Reduction) const {
    return {Reduction, resultTypeOf(Reduction), B.getContext()};
  }

  std::vector<Worded> reductions() const {
    std::vector<Worded> All;
    if (Of.Online)
      All.push_back(formOf(Of.Online->Max));
    for (const auto &Pass : Of.Passes)
      for (const Node *Reduction : Pass)
        All.push_back(formOf(Reduction));
    return All;
  }

  unsigned runLength() const {
    return std::min(
        {runLengthOf(Of.First), runLengthOf(Of.Second), runLengthOf(wordTypesOf(reductions()))});
  }

  /// The slabs of the two products, and the partial results, take turns in one place.
  void reserveMemory() {
    auto &[First, Second] = Shapes;
    Expression Bytes = Tile::stagingBytes(Of.First.Left, First.height(), First, RunLength) +
                       Tile::stagingBytes(Of.First.Right, First.width(), First, RunLength);
    Bytes = larger(Bytes, Tile::stagingBytes(Of.Second.Right, Second.width(), Second, RunLength));
    Expression Line = First.height() + RunLength;
    for (const Worded &Each : reductions())
      Bytes = larger(Bytes, First.Across * Line * Each.bytes());
    Slabs = Code.sharedMemory(Bytes, "slabs");
    Weights = Code.sharedMemory(First.width() * Line * bytesOf(Of.Second.Left.Factors), "weights");
  }

  void start(const Node *Reduction) {
    PerRow &Made = Reduced[Reduction];
    Made.Form = formOf(Reduction);
    Values Identity = identityOf(Code, Made.Form);
    for (unsigned Row = 0; Row < Rows.MaxCount; ++Row)
      Made.Rows.emplace_back(B, Identity);
  }

  Values combine(const Worded &Form, const Values &First, const Values &Second) const {
    // A NaN is passed over, which takes fewer instructions. Its weight makes the totals NaN anyway.
    if (Of.Online && Form.Of == Of.Online->Max)
      return selectWords(B, B.CreateFCmpOGT(Second[0], First[0]), Second, First);
    return Form.read(
        B, callElementFunction(B, Form.Of, {Form.write(B, First), Form.write(B, Second)}));
  }

  void writeRows(const Panel &Into, Int Line, ArrayRef<Values> Elements) const {
    for (unsigned Row = 0; Row < Rows.MaxCount; Row += RunLength)
      Into.writeRun(Line, Rows.run(Code.number(Row / RunLength)), Elements.slice(Row, RunLength));
  }

  /// Adds the Partial results of every invocation along the rows to Total.
  void combineAcross(const PerRow &Total, ArrayRef<Values> Partial) const {
    const Edge &Across = Result.columns();
    Panel Shared(Code, Slabs, Code.number(0), wordTypesOf(Total.Form), Across.Lanes,
                 Rows.length() + RunLength, RunLength);
    writeRows(Shared, Across.Lane, Partial);
    Code.barrier();
    Code.repeat(Across.Lanes, Unrolling::ByDriver, [&](Int Line) {
      std::vector<Values> Theirs;
      for (unsigned Row = 0; Row < Rows.MaxCount; Row += RunLength)
        append_range(Theirs, Shared.readRun(Line, Rows.run(Code.number(Row / RunLength))));
      for (auto [Own, More] : zip(Total.Rows, Theirs))
        Own.set(combine(Total.Form, Own.get(), More));
    });
    Code.barrier();
  }

  void finish(const Node *Reduction) {
    const PerRow &Total = Reduced[Reduction];
    std::vector<Values> Partial;
    for (const Register &Row : Total.Rows) {
      Partial.push_back(Row.get());
      Row.set(identityOf(Code, Total.Form));
    }
    combineAcross(Total, Partial);
    Finished.push_back(Reduction);
  }

  Values indicesOf(Int Row) const {
    const AxisGroup &All = Of.Second.Left.Own;
    Int Position = Given.FirstRow + Rows.position(Row);
    return Code.place(Given.Indices, All, Position.atMost(Code.index(All.Count) - 1));
  }

  Value *minusInfinity() const { return ConstantFP::getInfinity(Of.Second.Total.Word, true); }

  /// Takes the tile into each row's maximum, and scales what was summed under the one before.
  void raiseMax(std::vector<Run> &Points, unsigned Columns) {
    const PerRow &Max = Reduced[Of.Online->Max];
    const Worded &Form = Max.Form;
    std::vector<Values> Before;
    std::vector<Values> Partial;
    for (auto [Row, Own] : zip(Points, Max.Rows)) {
      Partial.push_back(Before.emplace_back(Own.get()));
      for (unsigned Column = 0; Column < Columns; ++Column)
        Partial.back() =
            combine(Form, Partial.back(), Form.read(B, Row[Column].at(Of.Online->Exponent, 0)));
    }
    combineAcross(Max, Partial);
    for (unsigned Row = 0; Row < Rows.MaxCount; ++Row) {
      // While a row has had only minus infinity, its weights must be 0 and not NaN.
      Value *Now = Max.Rows[Row].get().front();
      Now = B.CreateSelect(B.CreateFCmpOEQ(Now, minusInfinity()), ConstantFP::getZero(Form.Word),
                           Now);
      Value *Shift = Form.write(B, Now);
      for (unsigned Column = 0; Column < Columns; ++Column)
        Points[Row][Column].define(Form.Of, Shift);
      Elements Earlier = Code.elementsAt({});
      Earlier.define(Form.Of, Shift);
      Earlier.define(Of.Online->Exponent, Form.write(B, Before[Row]));
      Value *Factor = Form.read(B, Earlier.at(Of.Online->Weight, 0)).front();
      auto Scale = [&](const Register &Sum) { Sum.set(B.CreateFMul(Sum.get().front(), Factor)); };
      for (const Node *Sum : Of.Passes.front())
        Scale(Reduced[Sum].Rows[Row]);
      for (unsigned Column = 0; Column < Result.columns().MaxCount; ++Column)
        Scale(Result.total(Row, Column));
    }
  }

  void emitTile(ArrayRef<const Node *> Pass, Int First, bool IsLast) {
    Tile Scores(Code, Of.First, Shapes.first, RunLength, Given.Indices);
    Scores.accumulate(Given.FirstRow, First, Code.index(0), Code.index(Of.First.Depth.Count),
                      Slabs);
    Code.barrier();
    const Edge &Columns = Scores.columns();
    auto ColumnOf = [&](unsigned Column) { return Columns.position(Code.number(Column)); };
    std::vector<Run> Points;
    for (unsigned Row = 0; Row < Rows.MaxCount; ++Row) {
      Run &Made = Points.emplace_back(Code, WideAccesses());
      Values Indices = indicesOf(Code.number(Row));
      for (unsigned Column = 0; Column < Columns.MaxCount; ++Column) {
        Made.add(
            Code.place(Indices, Of.Second.Depth, (First + ColumnOf(Column)).atMost(Given.End - 1)));
        Made[Column].define(Of.First.reduction(),
                            Of.First.Total.write(B, Scores.total(Row, Column).get()));
        for (const Node *Known : Finished)
          Made[Column].define(Known, Reduced[Known].Form.write(B, Reduced[Known].Rows[Row].get()));
      }
    }
    if (Of.Online)
      raiseMax(Points, Columns.MaxCount);
    for (const Node *Reduction : Pass) {
      const PerRow &Total = Reduced[Reduction];
      for (auto [Row, Own] : zip(Points, Total.Rows)) {
        for (unsigned Column = 0; Column < Columns.MaxCount; ++Column) {
          Values More = Total.Form.read(B, Row[Column].at(Reduction->Operands[1], 0));
          Values Before = Own.get();
          More = combine(Total.Form, Before, More);
          Own.set(selectWords(B, First + ColumnOf(Column) < Given.End, More, Before));
        }
      }
    }
    if (!IsLast)
      return;
    const Worded &Factor = Of.Second.Left.Factors.front();
    Panel Left(Code, Weights, Code.number(0), wordTypesOf(Factor), Columns.length(),
               Rows.length() + RunLength, RunLength);
    for (unsigned Column = 0; Column < Columns.MaxCount; ++Column) {
      std::vector<Values> Elements;
      Elements.reserve(Points.size());
      for (Run &Row : Points)
        Elements.push_back(
            Factor.read(B, Row[Column].at(Of.Online ? Of.Online->Weight : Factor.Of, 0)));
      writeRows(Left, ColumnOf(Column), Elements);
    }
    Result.accumulate(Given.FirstRow, Given.FirstColumn, First,
                      (First + Columns.length()).atMost(Given.End), Slabs, &Left);
    Code.barrier();
  }

  Values valueIn(const Node *Reduction, Int Row) {
    Values Chosen;
    for (auto [Index, Each] : enumerate(Reduced[Reduction].Rows)) {
      Values Words = Each.get();
      Chosen = Index == 0 ? Words : selectWords(B, Row.equals(Index), Words, Chosen);
    }
    return Chosen;
  }

  /// A row of nothing but minus infinity has NaN for its weights.
  Values checked(const Values &Sum, Int Row) {
    if (!Of.Online)
      return Sum;
    Value *IsVoid = B.CreateFCmpOEQ(valueIn(Of.Online->Max, Row).front(), minusInfinity());
    return selectWords(B, IsVoid, ConstantFP::getNaN(Of.Second.Total.Word), Sum);
  }

  void emitRun(const Destination &Into, Int Row, Int Column, const std::vector<Values> &Totals) {
    DenseMap<const Node *, Value *> OfRow;
    for (const auto &[Reduction, Total] : Reduced)
      OfRow[Reduction] = Total.Form.write(B, checked(valueIn(Reduction, Row), Row));
    std::vector<Values> Variables(1);
    for (const Values &Words : Totals) {
      Value *Total = Of.Second.Total.write(B, checked(Words, Row));
      if (Of.Online && Of.Online->Scaling) {
        Elements Point = Code.elementsAt(indicesOf(Row));
        for (const auto &[Reduction, Unused] : Reduced)
          Point.define(Reduction, OfRow[Reduction]);
        Point.define(Of.Online->Weight, Total);
        Total = Point.at(Of.Online->Scaling, 0);
      }
      Variables.front().push_back(Total);
    }
    for (const Chain::Result &Beside : drop_begin(Of.Results))
      Variables.emplace_back(Totals.size(), OfRow[Beside.InChain]);
    emitResults(Code, Of.Second, Into, Given.Indices, Given.FirstRow + Rows.position(Row),
                Given.FirstColumn + Column, Variables);
  }

  const Coder &Code;
  IRBuilderBase &B;
  const Chain &Of;
  std::pair<TileShape, TileShape> Shapes;
  Assignment Given;
  unsigned RunLength;
  Tile Result;
  const Edge &Rows;
  Value *Slabs = nullptr;
  Value *Weights = nullptr;
  MapVector<const Node *, PerRow> Reduced;
  std::vector<const Node *> Finished;
};

} // namespace

Grid emitChain(const Coder &Code, const Chain &Of, const Destination &Into) {
  return ChainEmitter(Code, Of).run(Into);
}

} // namespace vkkc::arrays
