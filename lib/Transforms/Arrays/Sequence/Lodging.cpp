#include "Arrays/Sequence/Lodging.h"

#include "Arrays/ArrayBuiltins.h"
#include "Arrays/Plan/Overlap.h"
#include "Arrays/Plan/Traversal.h"
#include "Arrays/Read/Captures.h"

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// The arguments and temporaries that I may read or write.
SetVector<Value *> arraysOf(Instruction &I, const Program &Code) {
  SetVector<Value *> Found;
  if (isStatement(arrayBuiltinOf(&I))) {
    const Statement &Each = Code.Statements.at(cast<CallInst>(&I));
    Found.insert(Each.Captured.begin(), Each.Captured.end());
    for (const Node *Load : loadsOf({Each.Source, Each.Target ? Each.Target : Each.Source}))
      Found.insert(rootOf(Load));
  } else if (arrayBuiltinOf(&I) == ArrayBuiltin::None && I.mayReadOrWriteMemory()) {
    for (Value *Operand : I.operands())
      findAddressesIn(Operand, Found);
  }
  return Found;
}

Expression isDense(const Node *Load, const Values &Extents, HostTranslator &Host) {
  Expression Dense = 1;
  Expression Expected = Load->Bytes / Load->Alignment;
  for (auto [Stride, Extent] : zip(reverse(Load->Numbers), reverse(Extents))) {
    Dense = both(Dense,
                 either(equal(Host.of(Stride).value_or(0), Expected), equal(*Host.of(Extent), 1)));
    Expected = Expected * *Host.of(Extent);
  }
  return Dense;
}

/// Whether the copy moves all the temporary's bytes, in order, to a place that is aligned as well.
Expression copiesWhole(const Statement &Copy, const CallInst &Reservation, HostTranslator &Host) {
  HostTranslator::Maybe Address = Host.addressOf(Copy.Target->First);
  if (!Address || Copy.Source->First != Reservation.getArgOperand(0))
    return 0;
  Expression Bytes = countOf(Copy.Extents, Host) * Copy.Source->Bytes;
  return both(
      both(equal(Bytes, reservedBytes(Reservation, Host)), !(*Address & 15)),
      both(isDense(Copy.Source, Copy.Extents, Host), isDense(Copy.Target, Copy.Extents, Host)));
}

} // namespace

Expression reservedBytes(const CallInst &Reservation, HostTranslator &Host) {
  return countOf(Values(Reservation.arg_begin() + 2, Reservation.arg_end()), Host) *
         constantOperand<unsigned>(Reservation, 1);
}

DenseMap<const Instruction *, Lodging> findLodgings(const Planning &With,
                                                    ArrayRef<Instruction *> Ordered) {
  std::vector<SetVector<Value *>> Arrays;
  DenseMap<Value *, std::vector<size_t>> Users;
  for (auto [Position, I] : enumerate(Ordered))
    for (Value *Array : Arrays.emplace_back(arraysOf(*I, With.Code)))
      Users[Array].push_back(Position);

  Flow &Host = With.Host;
  Overlap Hazards(With.Description, With.Code, Host);
  DenseMap<const Instruction *, Lodging> Found;
  for (auto [Position, Made] : enumerate(Ordered)) {
    if (arrayBuiltinOf(Made) != ArrayBuiltin::Reserve)
      continue;
    Value *Temporary = Made->getOperand(0);
    auto Calls = map_to_vector(Users.lookup(Temporary), [&](size_t At) { return Ordered[At]; });
    if (Calls.size() < 2 || arrayBuiltinOf(Calls.back()) != ArrayBuiltin::Assign ||
        Host.leaderOf(Calls.back()->getParent()) != Host.leaderOf(Made->getParent()) ||
        !all_of(drop_end(Calls), [&](Instruction *Call) {
          return arrayBuiltinOf(Call) == ArrayBuiltin::Dispatch && !Found.contains(Call);
        }))
      continue;
    const Statement &Copy = With.Code.Statements.at(cast<CallInst>(Calls.back()));
    Expression When = copiesWhole(Copy, *cast<CallInst>(Made), Host);
    bool PassesLoop = false;
    for (size_t Between = Position; Between < Users[Temporary].back() && !When.is(0); ++Between) {
      PassesLoop |= Host.levelOf(Ordered[Between]->getParent()) != Host.levelOf(Made->getParent());
      for (Value *Other : Arrays[Between])
        When = both(When, Hazards.areApart(rootOf(Copy.Target), Other));
    }
    // A target that is a temporary, or that such a loop's variables lead to, may not be there yet.
    if (When.is(0) || (PassesLoop && (When.uses(Expression::Op::Variable) ||
                                      !isa<llvm::Argument>(rootOf(Copy.Target)))))
      continue;
    Calls.push_back(Made);
    for (Instruction *Call : Calls)
      Found.try_emplace(Call, Lodging{Temporary, Copy.Target->First, When});
  }
  return Found;
}

} // namespace vkkc::arrays
