// The depth is cut into slabs. While one slab of both sides is multiplied from shared memory, the
// next is on its way from the device's memory, and with two places in turn one barrier a slab is
// enough. A row or a column past the end repeats the last, and the last slab's loop is shorter, so
// no term is ever made from padding.

#include "Arrays/Products/Tile.h"

#include "Arrays/Products/Meaning.h"

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// Above this, repeating a statement's code for each total costs more than a loop's choices.
constexpr unsigned MaxUnrolledCost = 29;

/// Takes one side's slabs from memory to a panel. If the loads are wide an invocation takes runs,
/// and otherwise single elements, so that neighbouring invocations always read neighbours.
class Stager {
public:
  Stager(const Coder &Code, const Product &Of, const Side &Part, const Edge &Along, Int Depth,
         Int Invocations, Int Origin, const Panel &Into)
      : Code(Code), Of(Of), Part(Part), RunLength(Along.RunLength), Origin(Origin), Into(Into),
        Fetched(Code, WideAccesses::of(Of, Part, Part.roots(), RunLength, Code.Host)),
        AlongDepth(Code.test(Part.RunsAlongDepth)) {
    Int Self = Code.id(codes::id_kind::local_id).word();
    Int Taken = choose(Fetched.isWide(), Code.number(RunLength), Code.number(1));
    Int Lanes = choose(AlongDepth, Depth, Along.length()) / Taken;
    Int Lines = choose(AlongDepth, Along.length(), Depth);
    Int LinesAtOnce = Invocations / Lanes;
    for (unsigned Which = 0; Which < MaxStagedPoints; ++Which) {
      Int Fast = Self % Lanes * Taken + Code.number(Which) % Taken;
      Int Before = Code.number(Which) / Taken * LinesAtOnce;
      Int Slow = Self / Lanes + Before;
      Value *IsNeeded = Code.B.CreateOr(LinesAtOnce <= Lines, Slow < Lines);
      Places.push_back({choose(AlongDepth, Slow, Fast), choose(AlongDepth, Fast, Slow),
                        Code.B.CreateAnd(Before < Lines, IsNeeded)});
    }
  }

  void fetch(const Values &Indices, Int Start) {
    for (const Place &Each : Places)
      Fetched.addInSide(Of, Part, Indices, Origin + Each.Own, Start + Each.Depth);
    Fetched.fetch(Part.roots());
  }

  /// The factors are computed only here, so that nothing waits for the loads before.
  void commit(Int FirstLine) {
    std::vector<Values> Elements;
    Elements.reserve(Places.size());
    for (unsigned Which = 0; Which < Places.size(); ++Which)
      Elements.push_back(Fetched.wordsAt(Part.Factors, Which));
    auto WriteRuns = [&] {
      for (unsigned Which = 0; Which < Places.size(); Which += RunLength)
        emitIf(Code.B, Places[Which].IsNeeded, [&] {
          Into.writeRun(FirstLine + Places[Which].Depth, Places[Which].Own / RunLength,
                        ArrayRef(Elements).slice(Which, RunLength));
        });
    };
    auto WriteEach = [&] {
      for (unsigned Which = 0; Which < Places.size(); ++Which)
        emitIf(Code.B, Places[Which].IsNeeded, [&] {
          Into.write(FirstLine + Places[Which].Depth, Places[Which].Own, Elements[Which]);
        });
    };
    emitIfElse(Code.B, selectWords(Code.B, AlongDepth, Code.B.getFalse(), Fetched.isWide()).front(),
               WriteRuns, WriteEach);
  }

private:
  /// In the slab.
  struct Place {
    Int Own;
    Int Depth;
    Value *IsNeeded;
  };

  const Coder &Code;
  const Product &Of;
  const Side &Part;
  unsigned RunLength;
  Int Origin;
  const Panel &Into;
  Run Fetched;
  Value *AlongDepth;
  std::vector<Place> Places;
};

/// Each 32 neighbouring invocations cover 4 x 8 places, so they share most of what they read. The
/// lowest two bits go one to each side: NVIDIA reads shared memory twice as fast if pairs agree.
Edge edgeOf(const Coder &Code, const TileShape &Shape, bool IsDown, unsigned RunLength) {
  Int Self = Code.id(codes::id_kind::local_id).word();
  Int Patches = Code.fixed(Shape.Across) / 8;
  const Expression &Count = IsDown ? Shape.Rows : Shape.Columns;
  return {Code.fixed(IsDown ? Shape.Down : Shape.Across),
          IsDown ? Self / 32 / Patches * 4 + Self / 16 % 2 * 2 + Self / 2 % 2
                 : Self / 32 % Patches * 8 + Self / 4 % 4 * 2 + Self % 2,
          Code.fixed(Count), unsigned(Count.constant().value_or(8)), RunLength};
}

} // namespace

unsigned runLengthOf(ArrayRef<Type *> Words) {
  return any_of(Words, [](Type *Word) { return Word->isDoubleTy(); }) ? 2 : 4;
}

unsigned runLengthOf(const Product &Of) {
  return std::min(runLengthOf(wordTypesOf(Of.Left.Factors)),
                  runLengthOf(wordTypesOf(Of.Right.Factors)));
}

Values identityOf(const Coder &Code, const Worded &Reduction) {
  return Reduction.read(Code.B, Code.elementsAt({}).at(Reduction.Of->Operands[0], 0));
}

Unrolling unrollingFor(const Destination &Into) {
  unsigned Cost = 0;
  if (Into.Source)
    for (const Node *Each : nodesOf(Into.Source))
      Cost += Each->Callee ? std::max(costOf(*Each->Callee), 3U) - 2 : 0;
  return Cost > MaxUnrolledCost ? Unrolling::Never : Unrolling::ByDriver;
}

Panel::Panel(const Coder &Code, Value *Memory, Int Start, std::vector<Type *> Words, Int Lines,
             Int Width, unsigned RunLength)
    : Code(Code), Memory(Memory), Words(std::move(Words)), RunLength(RunLength),
      Pitch(Width / RunLength), Starts{Start} {
  for (Type *Word : this->Words)
    Starts.push_back(end() + Lines * Pitch * (RunLength * Word->getPrimitiveSizeInBits()) / 128);
}

Value *Panel::runAt(unsigned Plane, Int Line, Int Run) const {
  unsigned Bytes = RunLength * Words[Plane]->getPrimitiveSizeInBits() / 8;
  return Code.advance(Memory, Starts[Plane] * (16 / Bytes) + Line * Pitch + Run, Bytes);
}

std::vector<Values> Panel::readRun(Int Line, Int Run) const {
  std::vector<Values> Elements(RunLength);
  for (auto [Plane, Word] : enumerate(Words)) {
    Value *All = Code.B.CreateLoad(FixedVectorType::get(Word, RunLength), runAt(Plane, Line, Run));
    for (auto [Index, Element] : enumerate(Elements))
      Element.push_back(Code.B.CreateExtractElement(All, Index));
  }
  return Elements;
}

void Panel::writeRun(Int Line, Int Run, ArrayRef<Values> Elements) const {
  for (auto [Plane, Word] : enumerate(Words)) {
    Value *All = PoisonValue::get(FixedVectorType::get(Word, RunLength));
    for (auto [Index, Element] : enumerate(Elements))
      All = Code.B.CreateInsertElement(All, Element[Plane], Index);
    Code.B.CreateStore(All, runAt(Plane, Line, Run));
  }
}

void Panel::write(Int Line, Int Column, const Values &Element) const {
  for (auto [Plane, Word] : enumerate(Words)) {
    Value *Run = runAt(Plane, Line, Column / RunLength);
    Code.B.CreateStore(Element[Plane], Code.B.CreateGEP(Word, Run, *(Column % RunLength)));
  }
}

Tile::Tile(const Coder &Code, const Product &Of, const TileShape &Shape, unsigned RunLength,
           Values Indices)
    : Code(Code), Of(Of), Indices(std::move(Indices)), Rows(edgeOf(Code, Shape, true, RunLength)),
      Columns(edgeOf(Code, Shape, false, RunLength)),
      // Even if it is known, or the optimizer would unroll the slab's loop in the module.
      Depth(Code.B, emitHostValue(Code.B, Shape.Depth, Builtin::PipelineValue)),
      Padding(Code.fixed(Shape.Padding) * RunLength) {
  this->Indices.resize(Of.Scope.size(), *Code.index(0));
  Uniforms = Code.wordsAt(Of.Uniforms, this->Indices);
  Values Identity = identityOf(Code, Of.Total);
  for (unsigned Which = 0; Which < Rows.MaxCount * Columns.MaxCount; ++Which)
    Totals.emplace_back(Code.B, Identity);
}

Expression Tile::stagingBytes(const Side &Part, const Expression &Length, const TileShape &Shape,
                              unsigned RunLength) {
  return Shape.Depth * (Length + Shape.Padding * RunLength) * (2 * int64_t(bytesOf(Part.Factors)));
}

std::vector<Values> Tile::read(const Panel &From, Int Line, const Edge &Along) const {
  std::vector<Values> Elements;
  for (unsigned First = 0; First < Along.MaxCount; First += Along.RunLength) {
    Int Which = Code.number(First).atMost(Along.Count - 1) / Along.RunLength;
    append_range(Elements, From.readRun(Line, Along.run(Which)));
  }
  return Elements;
}

// It goes down one column and up the next, so that each term shares a factor with the last.
void Tile::addTerms(ArrayRef<Values> OfRows, ArrayRef<Values> OfColumns) const {
  for (unsigned Column = 0; Column < Columns.MaxCount; ++Column) {
    for (unsigned Step = 0; Step < Rows.MaxCount; ++Step) {
      unsigned Row = Column % 2 == 0 ? Step : Rows.MaxCount - 1 - Step;
      Values Arguments = total(Row, Column).get();
      append_range(Arguments, concat<Value *const>(OfRows[Row], OfColumns[Column], Uniforms));
      total(Row, Column).set(callForWords(Code.B, Of.AddTerm, Arguments));
    }
  }
}

void Tile::accumulate(Int FirstRow, Int FirstColumn, Int Start, Int End, Value *Memory,
                      const Panel *Left) const {
  Panel RightSlabs(Code, Memory, Code.number(0), wordTypesOf(Of.Right.Factors), Depth * 2,
                   Columns.length() + Padding, Columns.RunLength);
  Panel LeftSlabs(Code, Memory, RightSlabs.end(), wordTypesOf(Of.Left.Factors), Depth * 2,
                  Rows.length() + Padding, Rows.RunLength);
  Int Invocations = Rows.Lanes * Columns.Lanes;
  Int Length = End - Start;
  // Done counts lines from Start, in whole slabs.
  auto FirstLineOf = [&](Int Done) { return Done.word() % (Depth * 2); };
  // Stages the slab at Done, and has Meanwhile run between its loads and their use.
  auto Stage = [&](Int Done, function_ref<void()> Meanwhile) {
    std::deque<Stager> Stagers;
    if (!Left)
      Stagers.emplace_back(Code, Of, Of.Left, Rows, Depth, Invocations, FirstRow, LeftSlabs);
    Stagers.emplace_back(Code, Of, Of.Right, Columns, Depth, Invocations, FirstColumn, RightSlabs);
    for (Stager &Each : Stagers)
      Each.fetch(Indices, Start + Done);
    Meanwhile();
    for (Stager &Each : Stagers)
      Each.commit(FirstLineOf(Done));
    Code.barrier();
  };
  auto AddLines = [&](Int Done, Int Count, Unrolling How) {
    Code.repeat(Count, How, [&](Int Line) {
      Int InSlabs = FirstLineOf(Done) + Line;
      std::vector<Values> OfRows =
          Left ? read(*Left, Done.word() + Line, Rows) : read(LeftSlabs, InSlabs, Rows);
      addTerms(OfRows, read(RightSlabs, InSlabs, Columns));
    });
  };
  Stage(Code.number(0), [] {});
  Int BeforeLast = Length - 1 - (Length - 1).word() % Depth;
  // The loop's body has no condition. With one, NVIDIA's driver waits for the loads at once.
  Code.walk(Code.number(0), BeforeLast, Depth, [&](Int Done) {
    Stage(Done + Depth, [&] { AddLines(Done, Depth, Unrolling::ByDriver); });
  });
  AddLines(BeforeLast, (Length - BeforeLast).word(), Unrolling::Never);
}

void Tile::forEachRun(Unrolling How, function_ref<void(Int, Int, std::vector<Values>)> Body) const {
  IRBuilderBase &B = Code.B;
  unsigned RunLength = Columns.RunLength;
  Int Runs = Columns.Count / RunLength;
  // A count that the optimizer knew, it would unroll in the module.
  Int Count = Rows.Count * Runs + Int(B, emitHostValue(B, 0, Builtin::PipelineValue));
  Code.repeat(Count, How, [&](Int Number) {
    std::vector<Values> Chosen(RunLength);
    for (unsigned Row = 0; Row < Rows.MaxCount; ++Row) {
      for (unsigned First = 0; First < Columns.MaxCount; First += RunLength) {
        Value *Exists = B.CreateAnd({Rows.Count > Row, Columns.Count > First});
        Value *IsNow = B.CreateAnd(Exists, Number.equals(Runs * Row + First / RunLength));
        for (auto [Index, Each] : enumerate(Chosen)) {
          Values Words = total(Row, First + Index).get();
          Each = Each.empty() ? Words : selectWords(B, IsNow, Words, Each);
        }
      }
    }
    Body(Number / Runs, Columns.run(Number % Runs) * RunLength, Chosen);
  });
}

} // namespace vkkc::arrays
