// Broadcasting is associative and idempotent, so a chain of it is taken as the set of its leaves.
// That keeps the host's work in proportion to the arguments, not to the size of the expression.

#include "Arrays/Read/CheckShapes.h"

#include "Arrays/ArrayBuiltins.h"
#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Diagnostics.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

using Extents = std::vector<Expression>;

Expression broadcastOf(const Extents &Members) {
  Expression Least = Members.empty() ? 1 : Members.front();
  Expression Most = Least;
  for (const Expression &Member : Members) {
    Least = smaller(Least, Member);
    Most = larger(Most, Member);
  }
  return Members.size() < 2 ? Most : select(Least, Most, 0);
}

class ShapeChecker {
public:
  ShapeChecker(Kernel &Description, HostTranslator &Host) : Description(Description), Host(Host) {}

  Error checkBroadcast(CallInst *Call) {
    bool IsAssignment = arrayBuiltinOf(Call) == ArrayBuiltin::BroadcastTo;
    Extents Members;
    for (Value *Operand : drop_begin(Call->args(), IsAssignment ? 1 : 0))
      if (!addMembers(Operand, Members))
        return unknownShapeError(*Call);
    HostTranslator::Maybe Result =
        IsAssignment ? Host.of(Call->getArgOperand(0)) : broadcastOf(Members);
    HostTranslator::Maybe Runs = Host.reaches(Call->getParent());
    if (!Result || !Runs)
      return unknownShapeError(*Call);

    Expression Fits = 1;
    for (const Expression &Member : Members)
      Fits = both(Fits, either(equal(Member, *Result), equal(Member, 1)));
    // A later check of more extents implies this one.
    bool IsImplied = any_of(Call->users(), [&](User *Later) {
      return Host.runsOnce(cast<Instruction>(Later)->getParent()) &&
             (arrayBuiltinOf(Later) == ArrayBuiltin::Broadcast ||
              (arrayBuiltinOf(Later) == ArrayBuiltin::BroadcastTo && Later->getOperand(1) == Call));
    });
    if (!IsImplied || Fits.is(0))
      if (Error Failure = check(either(!*Runs, Fits), *Call, shapeProblem(*Call)))
        return Failure;
    if (!IsAssignment) {
      Value *Extent = Host.emit(*Result);
      Call->replaceAllUsesWith(Extent);
      Sets.try_emplace(Extent, Members);
    }
    Done.push_back(Call);
    return Error::success();
  }

  /// The user's own assertions stay faults.
  Error checkFault(CallInst *Call) {
    CallChain Where = CallChain::of(*Call);
    StringRef Message;
    HostTranslator::Maybe Runs = Host.reaches(Call->getParent());
    if (!Runs || Where.Frames.empty() || !Where.Frames.front().InLibrary ||
        !getConstantStringInfo(Call->getArgOperand(0), Message))
      return Error::success();
    Done.push_back(Call);
    return check(!*Runs, *Call, Message);
  }

  std::vector<Instruction *> Done;

private:
  bool addMembers(Value *Extent, Extents &Members) {
    Extents More = Sets.lookup(Extent);
    if (More.empty()) {
      HostTranslator::Maybe Known = Host.of(Extent);
      if (!Known)
        return false;
      More.push_back(*Known);
    }
    for (const Expression &Member : More)
      if (!Member.is(1) && !is_contained(Members, Member))
        Members.push_back(Member);
    return true;
  }

  Error check(const Expression &Holds, const CallInst &At, StringRef Problem) {
    if (Holds.is(0))
      return errorAt(At, Problem);
    require(Description, Holds, At, Problem);
    return Error::success();
  }

  Kernel &Description;
  HostTranslator &Host;
  DenseMap<Value *, Extents> Sets;
};

} // namespace

void require(Kernel &Description, const Expression &Holds, const Instruction &At,
             const Twine &Problem) {
  if (Holds.is(1) || any_of(Description.Preconditions,
                            [&](const Precondition &Known) { return Known.Holds == Holds; }))
    return;
  SourceFrame Where = CallChain::of(At).userFrame();
  Description.Preconditions.push_back(
      {Holds,
       (Problem + " at " + portableFileName(*At.getModule(), Where.File) + ":" + Twine(Where.Line))
           .str()});
}

Error unknownShapeError(const Instruction &At) {
  return errorAt(At, "cannot schedule this: in an array kernel a shape must follow from the "
                     "arguments' extents and integer parameters, by short integer arithmetic");
}

Error checkShapes(Function &Entry, Kernel &Description, HostTranslator &Host) {
  ShapeChecker Checker(Description, Host);
  for (Instruction *I : snapshotInOrder(Entry)) {
    ArrayBuiltin Which = arrayBuiltinOf(I);
    if (Which == ArrayBuiltin::Broadcast || Which == ArrayBuiltin::BroadcastTo) {
      if (Error Failure = Checker.checkBroadcast(cast<CallInst>(I)))
        return Failure;
    } else if (builtinOf(I) == Builtin::Fault) {
      if (Error Failure = Checker.checkFault(cast<CallInst>(I)))
        return Failure;
    }
  }
  eraseTogether(Checker.Done);
  return Error::success();
}

} // namespace vkkc::arrays
