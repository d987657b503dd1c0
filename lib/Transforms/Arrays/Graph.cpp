#include "Arrays/Graph.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

void collect(const Node *Root, SetVector<const Node *> &Found, bool OnlyDirect = false) {
  if (Found.contains(Root))
    return;
  ArrayRef Operands = Root->Operands;
  if (OnlyDirect && Root->Is == Node::Kind::Gather)
    Operands = Operands.drop_front();
  if (OnlyDirect && (Root->Is == Node::Kind::Choice || Root->Is == Node::Kind::Fold))
    Operands = Operands.take_front();
  for (const Node *Operand : Operands)
    collect(Operand, Found, OnlyDirect);
  Found.insert(Root);
}

} // namespace

const Node *Graph::add(Node New) {
  New.Reduces = New.Is == Node::Kind::Reduce || New.Is == Node::Kind::RowReduce;
  New.UsedAxes = 0;
  if (New.hasStrides())
    for (auto [Axis, Stride] : enumerate(New.Numbers))
      if (!PatternMatch::match(Stride, PatternMatch::m_Zero()))
        New.UsedAxes |= uint64_t(1) << Axis;
  for (const Node *Operand : New.Operands) {
    New.ReadsCaptures |= Operand->ReadsCaptures;
    New.Reduces |= Operand->Reduces;
    New.UsedAxes |= Operand->UsedAxes;
  }
  return &*Nodes.insert(std::move(New)).first;
}

const Node *Graph::load(const Node &Like, Value *First, Values Strides) {
  return add(
      {Node::Kind::Load, Like.Bytes, Like.Alignment, nullptr, First, std::move(Strides), {}});
}

const Node *Graph::rewrite(const Node *Root, function_ref<const Node *(const Node *)> Replace) {
  DenseMap<const Node *, const Node *> Done;
  auto Visit = [&](auto &Self, const Node *Old) -> const Node * {
    if (const Node *Known = Done.lookup(Old))
      return Known;
    const Node *New = Replace(Old);
    if (!New) {
      Node Copy = *Old;
      for (const Node *&Operand : Copy.Operands)
        Operand = Self(Self, Operand);
      New = add(std::move(Copy));
    }
    return Done[Old] = New;
  };
  return Visit(Visit, Root);
}

const Node *Graph::moveAxes(const Node *Root, ArrayRef<int> To, unsigned Depth) {
  return rewrite(Root, [&](const Node *Old) -> const Node * {
    if (!Old->hasStrides())
      return nullptr;
    Node New = *Old;
    New.Numbers.assign(Depth, Constant::getNullValue(Old->Numbers.front()->getType()));
    for (auto [Stride, Axis] : zip(Old->Numbers, To))
      if (Axis >= 0)
        New.Numbers[Axis] = Stride;
    append_range(New.Numbers, drop_begin(Old->Numbers, To.size()));
    return add(std::move(New));
  });
}

std::vector<const Node *> nodesOf(ArrayRef<const Node *> Roots) {
  SetVector<const Node *> Found;
  for (const Node *Root : Roots)
    collect(Root, Found);
  return {Found.begin(), Found.end()};
}

std::vector<const Node *> loadsOf(ArrayRef<const Node *> Roots) {
  std::vector<const Node *> Loads = nodesOf(Roots);
  erase_if(Loads, [](const Node *Each) { return Each->Is != Node::Kind::Load; });
  return Loads;
}

std::vector<const Node *> directLoadsOf(ArrayRef<const Node *> Roots) {
  SetVector<const Node *> Found;
  for (const Node *Root : Roots)
    collect(Root, Found, true);
  Found.remove_if([](const Node *Each) { return Each->Is != Node::Kind::Load; });
  return {Found.begin(), Found.end()};
}

Value *rootOf(const Node *Load) { return getUnderlyingObject(Load->First, 0); }

} // namespace vkkc::arrays
