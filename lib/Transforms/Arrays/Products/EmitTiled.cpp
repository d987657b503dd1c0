#include "Arrays/Products/EmitProduct.h"

#include "Arrays/Products/Tile.h"

using namespace llvm;

namespace vkkc::arrays {

Grid emitTiled(const Coder &Code, const Product &Of, const Destination &Into) {
  TileShape Shape = tileShapeOf(Of);
  unsigned RunLength = runLengthOf(Of);
  Value *Memory =
      Code.sharedMemory(Tile::stagingBytes(Of.Left, Shape.height(), Shape, RunLength) +
                            Tile::stagingBytes(Of.Right, Shape.width(), Shape, RunLength),
                        "slabs");
  Assignment Given = assignTile(Code, Of, Shape.height(), Shape.width(), tiledParts(Of));
  Tile Own(Code, Of, Shape, RunLength, Given.Indices);
  Own.accumulate(Given.FirstRow, Given.FirstColumn, Given.Start, Given.End, Memory);
  Own.forEachRun(unrollingFor(Into), [&](Int Row, Int Column, const std::vector<Values> &Totals) {
    Values Variables;
    for (const Values &Words : Totals)
      Variables.push_back(Of.Total.write(Code.B, Words));
    emitResults(Code, Of, Into, Given.Indices, Given.FirstRow + Own.rows().position(Row),
                Given.FirstColumn + Column, Variables);
  });
  return {Shape.invocations(), {Given.Groups, tiledParts(Of)}};
}

} // namespace vkkc::arrays
