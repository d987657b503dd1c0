#include "vkkc/Transforms/Simplify.h"

#include "vkkc/IR/Builtins.h"
#include "vkkc/IR/Rewriting.h"
#include "vkkc/Transforms/Prepare.h"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace vkkc {
namespace {

std::string literal(const Value *Text, StringRef Otherwise) {
  StringRef Known;
  return (getConstantStringInfo(Text, Known) ? Known : Otherwise).str();
}

std::string abortMessage(const CallInst &Call) {
  if (Call.arg_empty())
    return Call.getCalledFunction()->getName() == "vkk_trap" ? "trap" : "abort was called";
  if (Call.getCalledFunction()->getName() == ThrowName) {
    std::string Text = literal(Call.getArgOperand(1), "");
    return StringRef("uncaught exception " + literal(Call.getArgOperand(0), "")).rtrim().str() +
           (Text.empty() ? "" : ": " + Text);
  }
  if (Call.getCalledFunction()->getName() == "__assert_fail")
    return "assertion failed: " + literal(Call.getArgOperand(0), "?");
  std::string Message = literal(Call.getArgOperand(0), "abort was called");
  size_t From = 0;
  for (const Use &Detail : drop_begin(Call.args())) {
    From = Message.find("%s", From);
    if (From == std::string::npos)
      break;
    std::string Text = literal(Detail, "?");
    Message.replace(From, 2, Text);
    From += Text.size();
  }
  return StringRef(Message).rtrim().str();
}

} // namespace

void markFaults(Function &Entry) {
  for (CallInst *Call : snapshot<CallInst>(Entry)) {
    IRBuilder<> B(Call);
    if (builtinOf(Call) == Builtin::Fault) {
      emitReport(B, literal(Call->getArgOperand(0), "fault"));
    } else if (builtinOf(Call) == Builtin::CheckIndex) {
      Value *Index = Call->getArgOperand(0);
      Value *Extent = Call->getArgOperand(1);
      enterIf(B, B.CreateICmpUGE(Index, Extent));
      emitReport(B, OutOfBoundsMessage, {{"index", Index}, {"extent", Extent}});
    } else if (Call->getCalledFunction() && isAbort(*Call->getCalledFunction())) {
      emitReport(B, abortMessage(*Call));
    } else {
      continue;
    }
    Call->eraseFromParent();
  }

  if (goesOnAfterFaults(Entry))
    // An invocation that goes on may use the null pointer that it has just complained of.
    Entry.addFnAttr(Attribute::NullPointerIsValid);
  else
    for (CallInst *Report : callsOf(Entry, Builtin::Report))
      returnAfter(Report);
}

} // namespace vkkc
