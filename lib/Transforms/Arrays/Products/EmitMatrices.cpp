// A workgroup has two or four subgroups, each of which holds up to 4 x 4 cooperative matrices of
// totals. Both sides are staged in their narrow type and in the order of their memory, with zeros
// past the end of the depth. Which lane holds which total is the device's choice, so the totals
// leave through shared memory, one matrix at a time.

#include "Arrays/Products/EmitProduct.h"

#include "Arrays/Products/Tile.h"

using namespace llvm;

namespace vkkc::arrays {
namespace {

using codes::matrix_component, codes::matrix_use;

/// A subgroup's matrices along each side, in a large product. In a small one it has half as many.
constexpr unsigned MaxMatrices = 4;
/// The unit in which sides are staged. A spare one in each line spreads a matrix over the banks.
constexpr unsigned ChunkBytes = 16;
constexpr unsigned ResultRun = 4;

Expression subgroupsIn(const MatrixPlan &Shape) {
  return Shape.Invocations / Expression::fact(Expression::Op::SubgroupSize);
}

class Slab {
public:
  /// Length is that of the tile's side.
  Slab(const Coder &Code, const Product &Of, const Side &Part, const MatrixPlan &Shape,
       unsigned Depth, const Expression &Length, unsigned MaxLength, const Assignment &Given,
       Int Origin)
      : Code(Code), B(Code.B), Of(Of), Part(Part), Given(Given), Origin(Origin),
        Width(ChunkBytes / Part.Narrow->Bytes), Depth(Depth), Invocations(Shape.Invocations),
        Wide(WideAccesses::of(Of, Part, Part.Narrow, Width, Code.Host)),
        IsPlain(Code.test(Part.Narrow->Is == Node::Kind::Load ? Wide.When : 0)),
        AlongDepth(Code.test(Part.RunsAlongDepth)),
        Lanes(choose(AlongDepth, Code.number(Depth), Code.fixed(Length)) / Width),
        Chunks(Code.fixed(Length) * (Depth / Width)),
        Memory(Code.sharedMemory(
            select(Part.RunsAlongDepth, (Depth + Width) * Length, (Length + Width) * Depth) *
                Part.Narrow->Bytes,
            "slab")) {
    for (unsigned First = 0; First < MaxLength * Depth / Width; First += Invocations)
      Ahead.emplace_back(B, Values(ChunkBytes / 4, B.getInt32(0)));
  }

  /// Only an array that is read as it is, and wide, is loaded ahead.
  void fetch(Int Start) const {
    auto Load = [&] {
      for (auto [Round, Chunk] : enumerate(Ahead)) {
        Run Made = runAt(placeOf(Code.number(Round)), Start, 1);
        Chunk.set(loadWide(B, Made[0].address(Part.Narrow, 0), ChunkBytes));
      }
    };
    emitIfElse(B, IsPlain, Load, [] {});
  }

  void commit(Int Start) const {
    Value *IsWhole = Code.test(!(Of.Depth.Count & (Depth - 1)));
    auto IsInside = [&](Int InSlab) { return B.CreateOr(IsWhole, Start + InSlab < Given.End); };
    auto Copy = [&] {
      for (auto [Round, Chunk] : enumerate(Ahead)) {
        Place At = placeOf(Code.number(Round));
        Values Words = Chunk.get();
        write(At, selectWords(B, IsInside(At.Depth), Words, Values(Words.size(), B.getInt32(0))));
      }
    };
    auto Compute = [&](Int Round) {
      Place At = placeOf(Round);
      Run Made = runAt(At, Start, Width);
      Made.fetch(Part.Narrow);
      Worded Form(Part.Narrow, "", B.getContext());
      Values Variables;
      for (unsigned Which = 0; Which < Width; ++Which) {
        Value *IsKept = IsInside(choose(AlongDepth, At.Depth + Which, At.Depth));
        Values Bits = Made.wordsAt(Form, Which);
        Variables.push_back(Form.write(B, selectWords(B, IsKept, Bits, B.getInt32(0))));
      }
      write(At, packElements(B, Part.Narrow, Variables));
    };
    emitIfElse(B, IsPlain, Copy, [&] {
      Code.repeat((Chunks + (Invocations - 1)) / Invocations, Unrolling::ByDriver, Compute);
    });
  }

  Value *load(codes::matrix_type Type, Int Own, unsigned InSlab) const {
    Register Handle(B, B.getInt32(0));
    auto Load = [&](Int Line, Int InLine, bool ByColumns) {
      Int Pitch = (Lanes + 1) * Width;
      unsigned Unit =
          std::min(ChunkBytes, (ByColumns ? Type.rows : Type.columns) * Part.Narrow->Bytes);
      Value *First = Code.advance(Memory, Line * (Lanes + 1), ChunkBytes);
      First = Code.advance(First, InLine / (Unit / Part.Narrow->Bytes), Unit);
      Handle.set(emitBuiltin(B, Builtin::MatrixLoad, B.getInt32Ty(),
                             {First, B.getInt32(Type.code()), *Pitch, B.getInt1(ByColumns)}));
    };
    emitIfElse(
        B, AlongDepth, [&] { Load(Own, Code.number(InSlab), Type.use == matrix_use::b); },
        [&] { Load(Code.number(InSlab), Own, Type.use == matrix_use::a); });
    return Handle.get().front();
  }

private:
  /// Of a chunk in the slab.
  struct Place {
    Int Own;
    Int Depth;
    Int Number;
    Value *IsNeeded;
  };

  Place placeOf(Int Round) const {
    Int Self = Code.id(codes::id_kind::local_id).word();
    Int Fast = Self % Lanes;
    Int Slow = Self / Lanes + Round * (Code.number(Invocations) / Lanes);
    Value *IsNeeded = B.CreateOr({Chunks > Invocations, Self < Chunks});
    return {choose(AlongDepth, Slow, Fast * Width), choose(AlongDepth, Fast * Width, Slow),
            Slow * (Lanes + 1) + Fast, B.CreateAnd(Round * Invocations < Chunks, IsNeeded)};
  }

  Run runAt(const Place &At, Int Start, unsigned Points) const {
    Run Made(Code, Wide);
    for (unsigned Which = 0; Which < Points; ++Which)
      Made.addInSide(Of, Part, Given.Indices, Origin + choose(AlongDepth, At.Own, At.Own + Which),
                     Start + choose(AlongDepth, At.Depth + Which, At.Depth));
    return Made;
  }

  void write(const Place &At, const Values &Words) const {
    emitIf(B, At.IsNeeded,
           [&] { storeWide(B, Code.advance(Memory, At.Number, ChunkBytes), Words); });
  }

  const Coder &Code;
  IRBuilderBase &B;
  const Product &Of;
  const Side &Part;
  const Assignment &Given;
  Int Origin;
  /// The elements in a chunk.
  unsigned Width;
  unsigned Depth;
  unsigned Invocations;
  WideAccesses Wide;
  Value *IsPlain;
  Value *AlongDepth;
  /// The chunks in a line, and in all.
  Int Lanes;
  Int Chunks;
  Value *Memory;
  std::vector<Register> Ahead;
};

class MatrixEmitter {
public:
  MatrixEmitter(const Coder &Code, const Product &Of, const MatrixPlan &Shape)
      : Code(Code), B(Code.B), Of(Of), Shape(Shape),
        Matrices(select(suitsLargeTiles(Of), MaxMatrices, MaxMatrices / 2)),
        Height(subgroupsIn(Shape) / 2 * Matrices * Shape.Rows),
        Width(Matrices * (2 * int64_t(Shape.Columns))),
        Given(assignTile(Code, Of, Height, Width, tiledParts(Of))), Count(Code.fixed(Matrices)),
        Subgroup(Code.id(codes::id_kind::subgroup_id).word()),
        OwnRow(Subgroup / 2 * Count * Shape.Rows), OwnColumn(Subgroup % 2 * Count * Shape.Columns) {
  }

  Grid run(const Destination &Into) {
    unsigned Depth = 2 * Shape.Depth;
    Slab Left(Code, Of, Of.Left, Shape, Depth, Height, 2 * MaxMatrices * Shape.Rows, Given,
              Given.FirstRow);
    Slab Right(Code, Of, Of.Right, Shape, Depth, Width, 2 * MaxMatrices * Shape.Columns, Given,
               Given.FirstColumn);
    Value *Zero = emitBuiltin(B, Builtin::MatrixFill, B.getInt32Ty(),
                              {codeOf(matrix_use::accumulator), B.getInt32(0)});
    for (unsigned Which = 0; Which < MaxMatrices * MaxMatrices; ++Which)
      Totals.emplace_back(B, Zero);
    auto Fetch = [&](Int Start) {
      emitIf(B, Start < Given.End, [&] {
        Left.fetch(Start);
        Right.fetch(Start);
      });
    };
    Fetch(Given.Start);
    Code.walk(Given.Start, Given.End, Code.number(Depth), [&](Int Start) {
      Left.commit(Start);
      Right.commit(Start);
      Code.barrier();
      Fetch(Start + Depth);
      for (unsigned InSlab = 0; InSlab < Depth; InSlab += Shape.Depth)
        multiply(Left, Right, InSlab);
      Code.barrier();
    });
    emitTotals(Into);
    return {Shape.Invocations, {Given.Groups, tiledParts(Of)}};
  }

private:
  codes::matrix_type typeOf(matrix_use Use) const {
    using enum matrix_component;
    matrix_component Narrow = *Of.Component;
    matrix_component Sum = Narrow == i8 ? i32 : Narrow == u8 ? u32 : f32;
    return {Use == matrix_use::accumulator ? Sum : Narrow, Use,
            int(Use == matrix_use::b ? Shape.Depth : Shape.Rows),
            int(Use == matrix_use::a ? Shape.Depth : Shape.Columns)};
  }
  Value *codeOf(matrix_use Use) const { return B.getInt32(typeOf(Use).code()); }

  void multiply(const Slab &Left, const Slab &Right, unsigned InSlab) {
    auto Used = [&](unsigned Which) { return Code.number(Which).atMost(Count - 1); };
    Values OfColumns;
    for (unsigned Column = 0; Column < MaxMatrices; ++Column)
      OfColumns.push_back(
          Right.load(typeOf(matrix_use::b), OwnColumn + Used(Column) * Shape.Columns, InSlab));
    for (unsigned Row = 0; Row < MaxMatrices; ++Row) {
      Value *OfRow = Left.load(typeOf(matrix_use::a), OwnRow + Used(Row) * Shape.Rows, InSlab);
      for (auto [Column, OfColumn] : enumerate(OfColumns)) {
        const Register &Total = Totals[Row * MaxMatrices + Column];
        Total.set(emitBuiltin(B, Builtin::MatrixMultiplyAdd, B.getInt32Ty(),
                              {codeOf(matrix_use::accumulator), codeOf(matrix_use::a),
                               codeOf(matrix_use::b), OfRow, OfColumn, Total.get().front()}));
      }
    }
  }

  void emitTotals(const Destination &Into) {
    unsigned RunsInRow = Shape.Columns / ResultRun;
    unsigned Runs = Shape.Rows * RunsInRow;
    Value *Memory = Code.sharedMemory(4 * int64_t(Runs) * ChunkBytes, "totals");
    Value *Own = Code.advance(Memory, Subgroup * Runs, ChunkBytes);
    Int Lanes = Code.fixed(Expression::fact(Expression::Op::SubgroupSize));
    Int Lane = Code.id(codes::id_kind::subgroup_lane).word();
    Code.repeat(Count * Count, unrollingFor(Into), [&](Int Number) {
      for (auto [Which, Total] : enumerate(Totals)) {
        unsigned Row = Which / MaxMatrices;
        unsigned Column = Which % MaxMatrices;
        Value *Exists = Count > std::max(Row, Column);
        emitIf(B, B.CreateAnd(Exists, Number.equals(Count * Row + Column)), [&] {
          emitBuiltin(B, Builtin::MatrixStore, B.getVoidTy(),
                      {Own, codeOf(matrix_use::accumulator), B.getInt32(Shape.Columns),
                       B.getFalse(), Total.get().front()});
        });
      }
      Code.barrier();
      Int FirstRow = Given.FirstRow + OwnRow + Number / Count * Shape.Rows;
      Int FirstColumn = Given.FirstColumn + OwnColumn + Number % Count * Shape.Columns;
      Code.repeat((Lanes + (Runs - 1)) / Lanes, Unrolling::ByDriver, [&](Int Round) {
        Int Which = Round * Lanes + Lane;
        emitIf(B, Which < Runs, [&] {
          Values Variables;
          for (Value *Word : loadWide(B, Code.advance(Own, Which, ChunkBytes), ChunkBytes))
            Variables.push_back(Of.Total.write(B, B.CreateBitCast(Word, Of.Total.Word)));
          emitResults(Code, Of, Into, Given.Indices, FirstRow + Which / RunsInRow,
                      FirstColumn + Which % RunsInRow * ResultRun, Variables);
        });
      });
      Code.barrier();
    });
  }

  const Coder &Code;
  IRBuilderBase &B;
  const Product &Of;
  MatrixPlan Shape;
  Expression Matrices;
  Expression Height;
  Expression Width;
  Assignment Given;
  Int Count;
  Int Subgroup;
  Int OwnRow;
  Int OwnColumn;
  std::vector<Register> Totals;
};

} // namespace

Expression MatrixPlan::suitsDevice() const {
  Expression Fits = !less(Expression::fact(Expression::Op::MaxInvocations), Invocations);
  // lavapipe offers its shape for subgroups of any size, but crashes unless they have 8 lanes.
  Expression HasTwo = Depth == 8 ? 0 : equal(subgroupsIn(*this), 2);
  return both(Fits, either(equal(subgroupsIn(*this), 4), HasTwo));
}

std::vector<MatrixPlan> matrixPlansFor(const Product &Of) {
  if (!Of.Component)
    return {};
  // NVIDIA's, AMD's, Intel's newer and older, and lavapipe's, which has no bfloat16.
  if (Of.Left.Narrow->Bytes == 1)
    return {{16, 16, 32, 128}, {16, 16, 16, 128}, {8, 16, 32, 64}, {8, 8, 32, 64}, {8, 8, 8, 32}};
  std::vector<MatrixPlan> Shapes{{16, 16, 16, 128}, {8, 16, 16, 64}, {8, 8, 16, 64}};
  if (Of.Component == matrix_component::f16)
    Shapes.push_back({8, 8, 8, 32});
  return Shapes;
}

Grid emitMatrices(const Coder &Code, const Product &Of, const MatrixPlan &Shape,
                  const Destination &Into) {
  return MatrixEmitter(Code, Of, Shape).run(Into);
}

} // namespace vkkc::arrays
