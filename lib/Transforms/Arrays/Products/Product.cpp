// The term is the part of a reduction's elements that needs both a row and a column. It may be any
// short computation, so a table of distances or a min-plus product is tiled as a matrix product is.
// What feeds it are the factors, which are computed once for each tile however long they are.

#include "Arrays/Products/Product.h"

#include "Arrays/Emit/Elements.h"
#include "Arrays/Plan/Traversal.h"
#include "Arrays/Products/Meaning.h"
#include "vkkc/Transforms/Inliner.h"
#include "vkkc/Transforms/Simplify.h"

#include <llvm/ADT/SetVector.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// The term's code is repeated for each element that an invocation holds.
constexpr unsigned MaxTermCost = 64;
/// Of a total, and of all the factors of one side.
constexpr unsigned MaxElementBytes = 16;

uint64_t firstAxes(unsigned Count) { return maskTrailingOnes<uint64_t>(Count); }

bool isMap(const Node *Each) { return Each->Is == Node::Kind::Map; }

bool isLiteral(const Node *Each) {
  return Each->Is == Node::Kind::Value && all_of(Each->Numbers, IsaPred<Constant>);
}

/// Operands first. It does not look beneath what is no map.
void collectThroughMaps(const Node *Root, SetVector<const Node *> &Found) {
  if (Found.contains(Root))
    return;
  if (isMap(Root))
    for (const Node *Operand : Root->Operands)
      collectThroughMaps(Operand, Found);
  Found.insert(Root);
}

/// The maps of the term, operands first; none if something else would be part of it.
SetVector<const Node *> termOf(const Node *Reduction, const Meeting &At) {
  SetVector<const Node *> All;
  SetVector<const Node *> Term;
  collectThroughMaps(Reduction->Operands[1], All);
  for (const Node *Each : All) {
    bool NeedsBoth = (Each->UsedAxes & At.LeftAxes) && (Each->UsedAxes & At.RightAxes);
    if (Each != At.Map && !NeedsBoth &&
        none_of(Each->Operands, [&](const Node *Operand) { return Term.contains(Operand); }))
      continue;
    // A pointer that a callable holds cannot travel as words.
    if (!isMap(Each) || (Each->ReadsCaptures && !isLiteral(Each->Operands[0])))
      return {};
    Term.insert(Each);
  }
  return Term;
}

Function *makeAddTerm(const Product &Of, ArrayRef<const Node *> Term, const PassContext &Context) {
  std::vector<Worded> Inputs{Of.Total};
  for (const auto *More : {&Of.Left.Factors, &Of.Right.Factors, &Of.Uniforms})
    append_range(Inputs, *More);
  LLVMContext &Types = Context.M.getContext();
  Type *Result = StructType::get(Types, wordTypesOf(Of.Total));
  Function *F = Function::Create(FunctionType::get(Result, wordTypesOf(Inputs), false),
                                 Function::InternalLinkage, "add_term", Context.M);
  IRBuilder<> B(BasicBlock::Create(Types, "", F));
  Values Words(F->arg_size());
  transform(F->args(), Words.begin(), [](Value &Word) { return &Word; });

  DenseMap<const Node *, Value *> Variables;
  ArrayRef<Value *> Rest = Words;
  for (const Worded &Input : Inputs) {
    Variables[Input.Of] = Input.write(B, Rest);
    Rest = Rest.drop_front(Input.Count);
  }
  for (const Node *Map : Term) {
    Values Operands;
    for (const Node *Operand : Map->Operands) {
      Operands.push_back(isLiteral(Operand) ? newElement(B, Operand) : Variables.lookup(Operand));
      if (isLiteral(Operand))
        for (auto [Index, Word] : enumerate(Operand->Numbers))
          B.CreateStore(Word, B.CreateConstGEP1_32(Word->getType(), Operands.back(), Index));
    }
    Variables[Map] = callElementFunction(B, Map, Operands);
  }
  Value *Sum =
      callElementFunction(B, Of.reduction(), {Variables[Of.reduction()], Variables[Term.back()]});
  Value *Packed = PoisonValue::get(Result);
  Values SumWords = Of.Total.read(B, Sum);
  for (auto [Index, Word] : enumerate(SumWords))
    Packed = B.CreateInsertValue(Packed, Word, Index);
  B.CreateRet(Packed);

  if (errorToBool(Context.Calls.flatten(*F))) {
    F->eraseFromParent();
    return nullptr;
  }
  Context.Passes.run(Optimizer::List::Full, *F);
  contractArithmetic(*F);
  return F;
}

/// The axes in Mask, with one of Dense last if it has any.
AxisGroup groupOf(uint64_t Mask, uint64_t Dense, const Values &Scope, HostTranslator &Host) {
  AxisGroup Group;
  for (uint64_t Part : {Mask & ~Dense, Mask & Dense}) {
    for (auto [Axis, Extent] : enumerate(Scope)) {
      if ((Part >> Axis & 1) == 0)
        continue;
      Group.Axes.push_back(Axis);
      Group.Extents.push_back(*Host.of(Extent));
      Group.Count = Group.Count * Group.Extents.back();
    }
  }
  return Group;
}

/// Of the side's loads that move along the depth, one that moves along the most axes.
const Node *leaderOf(const Side &Of, unsigned OuterRank) {
  const Node *Leader = nullptr;
  for (const Node *Leaf : leavesOf(Of.roots()))
    if (Leaf->Is != Node::Kind::Position && Leaf->UsedAxes >> OuterRank &&
        (!Leader || popcount(Leaf->UsedAxes) > popcount(Leader->UsedAxes)))
      Leader = Leaf;
  return Leader;
}

void orderAxes(Product &Of, const Meeting &At, unsigned OuterRank, HostTranslator &Host) {
  unsigned Rank = Of.Scope.size();
  const Node *Leaders[] = {leaderOf(Of.Left, OuterRank), leaderOf(Of.Right, OuterRank)};
  auto DenseOf = [&](const Node *Leader) { return Leader ? denseAxesOf(Leader, Rank, Host) : 0; };
  uint64_t Dense[] = {DenseOf(Leaders[0]), DenseOf(Leaders[1])};
  uint64_t DepthAxes = firstAxes(Rank) & ~firstAxes(OuterRank);
  // Where the sides disagree, the one with more axes is likely the larger.
  unsigned Larger = popcount(At.LeftAxes) > popcount(At.RightAxes) ? 0 : 1;
  Of.Depth =
      groupOf(DepthAxes, Dense[Dense[Larger] & DepthAxes ? Larger : 1 - Larger], Of.Scope, Host);
  Of.Batch = groupOf(firstAxes(OuterRank) & ~At.LeftAxes & ~At.RightAxes, 0, Of.Scope, Host);
  Of.Left.Own = groupOf(At.LeftAxes, Dense[0], Of.Scope, Host);
  // Results are written along the columns, so those keep their order.
  Of.Right.Own = groupOf(At.RightAxes, 0, Of.Scope, Host);
  for (auto [Each, Leader, Mask] : zip(std::array{&Of.Left, &Of.Right}, Leaders, Dense)) {
    if (Each->Own.empty() || !Leader)
      continue;
    unsigned Own = Each->Own.Axes.back();
    if (Mask != 0 || Leader->Is != Node::Kind::Load)
      Each->RunsAlongDepth = (Mask >> Own & 1) == 0 ? 1 : 0;
    else
      Each->RunsAlongDepth =
          zeroIfLonger(MaxConditionNodes, less(spacing(Leader, Of.Depth.Axes.back(), 1, Host),
                                               spacing(Leader, Own, 1, Host)));
  }
}

/// Finds out whether it is a plain product, and whether of narrow elements.
void classify(Product &Of, const Meeting &At) {
  std::string Type = resultTypeOf(Of.reduction());
  if (meaningOf(Of.reduction()) != Meaning::Sum || meaningOf(At.Map) != Meaning::Multiply ||
      withoutCopies(Of.reduction()->Operands[1]) != At.Map || resultTypeOf(At.Map) != Type ||
      Of.Left.Factors.size() != 1 || Of.Right.Factors.size() != 1)
    return;
  Of.IsPlain = isOperation(At.Map, Meaning::Multiply, Type);
  std::vector<std::optional<vkk::builtin::matrix_component>> Components;
  for (Side *Each : {&Of.Left, &Of.Right}) {
    const Node *Factor = Each->Factors.front().Of;
    std::string FactorType = operandTypeOf(At.Map, Factor == At.Map->Operands[1] ? 1 : 2);
    if (FactorType == Type && meaningOf(Factor) == Meaning::Convert) {
      FactorType = operandTypeOf(Factor, 1);
      Factor = Factor->Operands[1];
    }
    Components.push_back(narrowComponentOf(FactorType));
    Each->Narrow = Factor;
  }
  if (Components[0] && Components[0] == Components[1] &&
      Type == (Of.Left.Narrow->Bytes == 2 ? "float" : "int"))
    Of.Component = Components[0];
}

} // namespace

std::vector<const Node *> Side::roots() const {
  std::vector<const Node *> Roots;
  Roots.reserve(Factors.size());
  for (const Worded &Factor : Factors)
    Roots.push_back(Factor.Of);
  return Roots;
}

std::vector<const Node *> leavesOf(ArrayRef<const Node *> Roots) {
  SetVector<const Node *> All;
  for (const Node *Root : Roots)
    collectThroughMaps(Root, All);
  All.remove_if(isMap);
  return {All.begin(), All.end()};
}

uint64_t denseAxesOf(const Node *Of, unsigned Rank, HostTranslator &Host) {
  uint64_t Dense = 0;
  if (Of->Is == Node::Kind::Load)
    for (auto [Axis, Number] : enumerate(Of->Numbers))
      if (HostTranslator::Maybe Stride = Host.of(Number);
          Stride && !Stride->is(0) && Stride->isWithin(0, Of->Bytes / Of->Alignment))
        Dense |= uint64_t(1) << Axis;
  if (Of->Is == Node::Kind::Gather) {
    // An index that is computed from positions alone likely follows them, as in a padded array.
    Dense = denseAxesOf(Of->Operands.front(), Rank + Of->Numbers.size(), Host);
    uint64_t Indexed = Dense >> Rank;
    for (auto [Axis, Index] : enumerate(drop_begin(Of->Operands)))
      if ((Indexed >> Axis & 1) != 0 && loadsOf(Index).empty())
        Dense |= Index->UsedAxes;
  } else {
    for (const Node *Operand : Of->Operands)
      Dense |= denseAxesOf(Operand, Rank, Host);
  }
  return Dense & firstAxes(Rank);
}

std::vector<Meeting> ProductFinder::meetingsOf(const Node *Reduction, unsigned OuterRank) {
  uint64_t OuterAxes = firstAxes(OuterRank);
  uint64_t DepthAxes = firstAxes(OuterRank + Reduction->Numbers.size()) & ~OuterAxes;
  SetVector<const Node *> All;
  collectThroughMaps(Reduction->Operands[1], All);
  std::vector<Meeting> Found;
  for (const Node *Map : make_filter_range(reverse(All), isMap)) {
    for (auto [Index, Left] : enumerate(Map->Operands)) {
      for (const Node *Right : drop_begin(Map->Operands, Index + 1)) {
        Meeting Each{Map, Left->UsedAxes & ~Right->UsedAxes & OuterAxes,
                     Right->UsedAxes & ~Left->UsedAxes & OuterAxes};
        bool Multiplies = meaningOf(Map) == Meaning::Multiply &&
                          meaningOf(Reduction) == Meaning::Sum && (Each.LeftAxes | Each.RightAxes);
        if ((Left->UsedAxes & DepthAxes) && (Right->UsedAxes & DepthAxes) &&
            (Multiplies || (Each.LeftAxes && Each.RightAxes)))
          Found.push_back(Each);
      }
    }
  }
  std::ranges::stable_partition(
      Found, [](const Meeting &Each) { return Each.LeftAxes && Each.RightAxes; });
  return Found;
}

std::optional<Product> ProductFinder::split(const Node *Reduction, const Values &Outer,
                                            const Meeting &At) const {
  SetVector<const Node *> Term = termOf(Reduction, At);
  if (Term.empty())
    return std::nullopt;
  LLVMContext &Types = Context.M.getContext();
  Product Found;
  Found.Total = {Reduction, resultTypeOf(Reduction), Types};
  Found.Scope = Outer;
  append_range(Found.Scope, Reduction->Numbers);
  SmallPtrSet<const Node *, 8> Seen(Term.begin(), Term.end());
  for (const Node *Map : Term) {
    for (auto [Index, Operand] : enumerate(Map->Operands)) {
      if (isLiteral(Operand) || !Seen.insert(Operand).second)
        continue;
      bool Varies = (Operand->UsedAxes & At.LeftAxes) || Operand->UsedAxes >> Outer.size();
      (Operand->UsedAxes & At.RightAxes ? Found.Right.Factors
       : Varies                         ? Found.Left.Factors
                                        : Found.Uniforms)
          .emplace_back(Operand, operandTypeOf(Map, Index), Types);
    }
  }
  if (std::max({Found.Total.bytes(), bytesOf(Found.Left.Factors), bytesOf(Found.Right.Factors)}) >
      MaxElementBytes)
    return std::nullopt;
  Found.AddTerm = makeAddTerm(Found, Term.getArrayRef(), Context);
  if (!Found.AddTerm || costOf(*Found.AddTerm) > MaxTermCost)
    return std::nullopt;
  orderAxes(Found, At, Outer.size(), Host);
  classify(Found, At);
  return Found;
}

std::optional<Product> ProductFinder::find(const Node *Reduction, const Values &Outer) const {
  for (const Meeting &Each : meetingsOf(Reduction, Outer.size()))
    if (std::optional<Product> Found =
            split(Reduction, Outer, Each.LeftAxes > Each.RightAxes ? Each.mirrored() : Each))
      return Found;
  return std::nullopt;
}

} // namespace vkkc::arrays
