#include "Arrays/Flow.h"

#include "Arrays/ArrayBuiltins.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace vkkc::arrays {
namespace {

Reach both(const Reach &A, const Reach &B) {
  return {andThen(A.Host, B.Host), A.IsExact && B.IsExact};
}

Reach either(const Reach &A, const Reach &B) {
  return {vkkc::either(A.Host, B.Host), A.IsExact && B.IsExact};
}

/// Whether a branch, an address or a shape may depend on it.
bool steersSteps(Value *Integer, SmallPtrSetImpl<Value *> &Seen) {
  return Seen.insert(Integer).second && any_of(Integer->users(), [&](User *U) {
           if (ArrayBuiltin Which = arrayBuiltinOf(U); Which != ArrayBuiltin::None)
             return Which != ArrayBuiltin::Value && Which != ArrayBuiltin::Capture;
           return isa<BranchInst, GetElementPtrInst>(U) || steersSteps(U, Seen);
         });
}

/// The host refuses to overflow 64 bits, which a seed or a hash does on purpose.
bool suitsHost(PHINode &Phi) {
  SmallPtrSet<Value *, 16> Seen;
  return Phi.getType()->isIntegerTy() &&
         (Phi.getType()->getIntegerBitWidth() <= 32 || steersSteps(&Phi, Seen));
}

bool isExtent(const Use &Operand) {
  auto *Call = dyn_cast<CallInst>(Operand.getUser());
  using enum ArrayBuiltin;
  if (ArrayBuiltin Which = Call ? arrayBuiltinOf(Call) : None; Which != Assign)
    return is_contained({Reduce, Gather, Temporary, Reserve, Dispatch}, Which);
  return Operand.getOperandNo() >= 2 && Operand.getOperandNo() <= Call->arg_size() / 2;
}

bool decidesShape(Value *Integer, SmallPtrSetImpl<Value *> &Seen) {
  return Integer->getType()->isIntegerTy() && Seen.insert(Integer).second &&
         any_of(Integer->uses(), [&](const Use &Each) {
           return isExtent(Each) || (arrayBuiltinOf(Each.getUser()) == ArrayBuiltin::None &&
                                     decidesShape(Each.getUser(), Seen));
         });
}

/// Such as one that rounds a length up to a power of two. Only the host can run it in time.
bool computesShape(const Loop &Scalar) {
  SmallPtrSet<Value *, 16> Seen;
  return any_of(Scalar.getUniqueExitBlock()->phis(),
                [&](PHINode &Phi) { return decidesShape(&Phi, Seen); });
}

} // namespace

bool needsSteps(const Instruction &I) {
  ArrayBuiltin Which = arrayBuiltinOf(&I);
  return isStatement(Which) || Which == ArrayBuiltin::Temporary || Which == ArrayBuiltin::Reserve;
}

Flow::Flow(Function &Entry, const Kernel &Description) : HostTranslator(Entry, Description) {
  auto Mark = [&](const Loop *Around) {
    for (; Around; Around = Around->getParentLoop())
      Stepped.insert(Around);
  };
  for (BasicBlock &Block : Entry)
    if (any_of(Block, needsSteps))
      Mark(Loops.getLoopFor(&Block));
  for (Loop *Each : Loops.getLoopsInPreorder()) {
    if (!isStepped(Each) && computesShape(*Each))
      Mark(Each);
    After[Each->getLoopPreheader()] = Each;
    Before[Each->getUniqueExitBlock()] = Each;
  }
  orderLevel(nullptr);
  for (const Loop *Level : Stepped)
    orderLevel(Level);
  findVariables();
}

Loop *Flow::levelOf(const BasicBlock *Block) const {
  Loop *Around = Loops.getLoopFor(Block);
  while (Around && !isStepped(Around))
    Around = Around->getParentLoop();
  return Around;
}

BasicBlock *Flow::startOf(const Loop *Level) const {
  return Level ? Level->getHeader() : &Entry.getEntryBlock();
}

BasicBlock *Flow::parentOf(const BasicBlock *Block) const {
  if (const Loop *Inner = loopBefore(Block))
    return Inner->getLoopPreheader();
  return Dominators[Block]->getIDom()->getBlock();
}

/// Null stands for the end of the round.
SmallVector<BasicBlock *, 2> Flow::nextInLevel(BasicBlock *Block) const {
  if (const Loop *Inner = loopAfter(Block))
    return {Inner->getUniqueExitBlock()};
  const Loop *Level = levelOf(Block);
  SmallVector<BasicBlock *, 2> Next;
  for (BasicBlock *To : successors(Block))
    Next.push_back(Level && (To == Level->getHeader() || !Level->contains(To)) ? nullptr : To);
  if (Next.empty())
    Next.push_back(nullptr);
  return Next;
}

void Flow::orderLevel(const Loop *Level) {
  // Each block after those that it leads to, with its nearest post-dominator.
  std::vector<BasicBlock *> Finished{nullptr};
  std::vector<size_t> Joins{0};
  DenseMap<BasicBlock *, size_t> Places{{nullptr, 0}};
  std::vector<BasicBlock *> Path{startOf(Level)};
  while (!Path.empty()) {
    SmallVector<BasicBlock *, 2> Next = nextInLevel(Path.back());
    auto Unseen = find_if(reverse(Next), [&](BasicBlock *To) { return !Places.contains(To); });
    if (Unseen != Next.rend()) {
      Path.push_back(*Unseen);
      continue;
    }
    size_t Join = Places[Next.front()];
    for (size_t Other = Places[Next.back()]; Other != Join;)
      Other > Join ? Other = Joins[Other] : Join = Joins[Join];
    Places[Path.back()] = Finished.size();
    Finished.push_back(Path.back());
    Joins.push_back(Join);
    Path.pop_back();
  }

  std::vector<BasicBlock *> &Blocks = Order[Level];
  Blocks.assign(Finished.rbegin(), Finished.rend() - 1);
  for (BasicBlock *Block : Blocks) {
    BasicBlock *Parent = Block == Blocks.front() ? nullptr : parentOf(Block);
    Leaders[Block] = Parent && Joins[Places[Parent]] == Places[Block] ? leaderOf(Parent) : Block;
  }
}

// Every phi is taken to be a variable, until one of its values turns out to be unknown.
void Flow::findVariables() {
  for (Loop *Each : Loops.getLoopsInPreorder())
    if (isStepped(Each))
      for (PHINode &Phi : make_filter_range(Each->getHeader()->phis(), suitsHost))
        Variables.push_back(&Phi);
  for (size_t Count = SIZE_MAX; Variables.size() != Count;) {
    Count = Variables.size();
    std::vector<PHINode *> Kept;
    copy_if(Variables, std::back_inserter(Kept), [&](PHINode *Phi) {
      return all_of(Phi->incoming_values(), [&](Value *V) { return of(V).has_value(); });
    });
    Variables = std::move(Kept);
    Known.clear();
    Links.clear();
  }
}

std::optional<unsigned> Flow::variableOf(const PHINode *Phi) const {
  auto Found = find(Variables, Phi);
  return Found == Variables.end() ? std::nullopt : std::optional(Found - Variables.begin());
}

Reach Flow::hasValue(Value *Condition, bool Wanted) {
  using namespace PatternMatch;
  if (Maybe Whole = of(Condition))
    return {Wanted ? *Whole : !*Whole};
  Value *A = nullptr;
  Value *B = nullptr;
  Reach Partly;
  if (match(Condition, m_Not(m_Value(A)))) {
    Partly = hasValue(A, !Wanted);
  } else if (bool IsAnd = match(Condition, m_LogicalAnd(m_Value(A), m_Value(B)));
             IsAnd || match(Condition, m_LogicalOr(m_Value(A), m_Value(B)))) {
    Reach First = hasValue(A, Wanted);
    Reach Second = hasValue(B, Wanted);
    Partly = IsAnd == Wanted ? both(First, Second) : either(First, Second);
  } else if (auto *Phi = dyn_cast<PHINode>(Condition);
             Phi && !Loops.isLoopHeader(Phi->getParent()) && !loopBefore(Phi->getParent())) {
    Partly.Host = 0;
    for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks()))
      Partly = either(Partly, both(takesEdge(From, Phi->getParent(), parentOf(Phi->getParent())),
                                   hasValue(Incoming, Wanted)));
  }
  return {Partly.Host, false};
}

Reach Flow::takesEdge(BasicBlock *From, BasicBlock *To, BasicBlock *Dominator) {
  Reach Arrives = within(From, Dominator);
  if (From->getUniqueSuccessor())
    return Arrives;
  auto *Branch = cast<BranchInst>(From->getTerminator());
  return both(Arrives, hasValue(Branch->getCondition(), Branch->getSuccessor(0) == To));
}

Reach Flow::link(BasicBlock *Leader) {
  if (auto Found = Links.find(Leader); Found != Links.end())
    return Found->second;
  Reach Any{0};
  for (BasicBlock *From : predecessors(Leader))
    Any = either(Any, takesEdge(From, Leader, parentOf(Leader)));
  return Links[Leader] = Any;
}

Reach Flow::within(BasicBlock *Block, BasicBlock *Dominator) {
  BasicBlock *Leader = leaderOf(Block);
  if (Leader == leaderOf(Dominator))
    return {};
  Reach Earlier = within(parentOf(Leader), Dominator);
  return both(Earlier, link(Leader));
}

Reach Flow::overall(BasicBlock *Block) {
  const Loop *Level = levelOf(Block);
  if (!Level)
    return inRound(Block);
  Reach Entered = overall(Level->getLoopPreheader());
  Entered.IsExact &= again(Level).IsExact;
  return both(Entered, inRound(Block));
}

Reach Flow::again(const Loop *Level) {
  return takesEdge(Level->getLoopLatch(), Level->getHeader(), Level->getHeader());
}

HostTranslator::Maybe Flow::translatePhi(PHINode &Phi) {
  BasicBlock *Block = Phi.getParent();
  if (std::optional<unsigned> Number = variableOf(&Phi)) {
    Expression Variable = Expression::fact(Expression::Op::Variable, *Number);
    unsigned Bits = Phi.getType()->getIntegerBitWidth();
    Variable.Least = Bits == 1 ? 0 : minIntN(Bits);
    Variable.Most = Bits == 1 ? 1 : maxIntN(Bits);
    return Variable;
  }
  // The host may run more rounds than the device, so it does not know what such a loop leaves.
  const Loop *Left = loopBefore(Block);
  if (Loops.isLoopHeader(Block) || isInScalarLoop(Block) ||
      (Left && (!isStepped(Left) || !again(Left).IsExact)))
    return std::nullopt;
  Maybe Result;
  for (auto [Incoming, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    Maybe Choice = of(Incoming);
    Reach IsChosen =
        Result ? takesEdge(From, Block, Left ? Left->getHeader() : parentOf(Block)) : Reach();
    if (!Choice || !IsChosen.IsExact)
      return std::nullopt;
    Result = select(IsChosen.Host, *Choice, Result.value_or(0));
  }
  return Result;
}

} // namespace vkkc::arrays
