#include "vkkc/IR/HostValues.h"

#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/IR/AssemblyAnnotationWriter.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/FormattedStream.h>

#include <map>

using namespace llvm;

namespace vkkc {
namespace {

constexpr StringLiteral TableName = "vkk.host_values";
constexpr StringLiteral EntryNote = "vkk.host_value";

unsigned positionInTable(Module &M, MDNode *Entry) {
  NamedMDNode &Table = *M.getOrInsertNamedMetadata(TableName);
  unsigned Position = std::distance(Table.op_begin(), find(Table.operands(), Entry));
  if (Position == Table.getNumOperands())
    Table.addOperand(Entry);
  return Position;
}

struct HostValueComments : AssemblyAnnotationWriter {
  void printInfoComment(const Value &V, formatted_raw_ostream &Out) override {
    if (is_contained({Builtin::LaunchValue, Builtin::PipelineValue}, builtinOf(&V)))
      Out << " ; " << printExpression(hostValueOf(cast<CallInst>(V)));
  }
};

Value *joinWords(IRBuilderBase &B, Value *Low, Value *High) {
  return emitBuiltin(B, Builtin::WideValue, B.getInt64Ty(), {Low, High});
}

/// Any two launch values can end up side by side, as a view's extents do when it is copied.
/// Nulls unless Whole is what emitWideHostValue made.
std::pair<Value *, Value *> halvesOfHostValue(Value *Whole) {
  using namespace PatternMatch;
  Value *Low = nullptr;
  Value *High = nullptr;
  if (!match(Whole,
             m_c_Or(m_Shl(m_ZExt(m_Value(High)), m_SpecificInt(32)), m_ZExt(m_Value(Low)))) ||
      builtinOf(Low) != Builtin::LaunchValue || builtinOf(High) != Builtin::LaunchValue ||
      hostValueOf(*cast<CallInst>(High)) !=
          Expression::apply(Expression::Op::ShiftRight,
                            {hostValueOf(*cast<CallInst>(Low)), Expression(32)}))
    return {};
  return {Low, High};
}

Type *indexType(IRBuilderBase &B) {
  return B.getIntNTy(hasPhysicalAddresses(*B.GetInsertBlock()->getModule()) ? 64 : 32);
}

} // namespace

MDNode *expressionToMetadata(LLVMContext &Context, const Expression &Whole) {
  std::map<Expression::Digest, MDNode *> Done;
  auto Convert = [&](auto &Self, const Expression &Tree) -> MDNode * {
    MDNode *&Known = Done[Tree.digest()];
    if (Known)
      return Known;
    const OperatorForm &Form = formOf(Tree.Operator);
    SmallVector<Metadata *> Items;
    if (!Tree.constant())
      Items.push_back(MDString::get(Context, Form.Spelling));
    if (Form.Names > 0)
      Items.push_back(MDString::get(Context, Tree.Name));
    if (Form.Names > 1)
      Items.push_back(MDString::get(Context, Tree.OtherName));
    if (Form.HasNumber || Tree.constant())
      Items.push_back(
          ConstantAsMetadata::get(ConstantInt::getSigned(Type::getInt64Ty(Context), Tree.Number)));
    for (const Expression &Operand : Tree.operands())
      Items.push_back(Self(Self, Operand));
    return Known = MDNode::get(Context, Items);
  };
  return Convert(Convert, Whole);
}

Expression expressionFromMetadata(const MDNode &Whole) {
  DenseMap<const MDNode *, Expression> Done;
  auto Convert = [&](auto &Self, const MDNode &Node) -> Expression {
    if (auto Known = Done.find(&Node); Known != Done.end())
      return Known->second;
    const MDOperand *Next = Node.op_begin();
    auto Text = [&] { return cast<MDString>(*Next++)->getString().str(); };
    auto Number = [&] { return mdconst::extract<ConstantInt>(*Next++)->getSExtValue(); };
    if (!isa<MDString>(*Next))
      return Number();
    const OperatorForm &Form = *formSpelt(Text());
    Expression Leaf = Expression::fact(Form.Operator);
    if (Form.Names > 0)
      Leaf.Name = Text();
    if (Form.Names > 1)
      Leaf.OtherName = Text();
    if (Form.HasNumber)
      Leaf.Number = Number();
    std::vector<Expression> Operands;
    while (Next != Node.op_end())
      Operands.push_back(Self(Self, *cast<MDNode>(*Next++)));
    if (Operands.empty())
      return Leaf;
    return Done[&Node] = Expression::apply(Form.Operator, std::move(Operands));
  };
  return Convert(Convert, Whole);
}

// Each entry has a function of its own, so the optimizer shares equal values and can mix no others.
CallInst *emitHostValue(IRBuilderBase &B, const Expression &Value, Builtin Which) {
  MDNode *Entry = expressionToMetadata(B.getContext(), Value);
  unsigned Position = positionInTable(*B.GetInsertBlock()->getModule(), Entry);
  CallInst *Call = emitBuiltin(B, Which, B.getInt32Ty(), {}, "." + Twine(Position));
  Call->getCalledFunction()->setMetadata(EntryNote, Entry);
  return Call;
}

Expression hostValueOf(const CallInst &Call) {
  return expressionFromMetadata(*Call.getCalledFunction()->getMetadata(EntryNote));
}

void printWithHostValues(raw_ostream &Out, const Function &F) {
  HostValueComments Comments;
  F.print(Out, &Comments);
  Out << '\n';
}

void printWithHostValues(raw_ostream &Out, const Module &M) {
  HostValueComments Comments;
  M.print(Out, &Comments);
}

Value *emitWideHostValue(IRBuilderBase &B, const Expression &Value) {
  Expression High = Expression::apply(Expression::Op::ShiftRight, {Value, Expression(32)});
  // The words get their places in this order, in which a driver can load them as one.
  llvm::Value *Lower = B.CreateZExt(emitHostValue(B, Value), B.getInt64Ty());
  return B.CreateOr(B.CreateShl(B.CreateZExt(emitHostValue(B, High), B.getInt64Ty()), 32), Lower);
}

std::optional<Expression> wideHostValueOf(Value *Whole) {
  auto [Low, High] = halvesOfHostValue(Whole);
  return Low ? std::optional(hostValueOf(*cast<CallInst>(Low))) : std::nullopt;
}

Value *asIndex(IRBuilderBase &B, Value *Word) { return B.CreateZExt(Word, indexType(B)); }

Value *emitIndex(IRBuilderBase &B, const Expression &Number) {
  if (Number.constant())
    return ConstantInt::getSigned(indexType(B), Number.Number);
  Value *Low = emitHostValue(B, Number);
  if (Low->getType() == indexType(B))
    return Low;
  return joinWords(B, Low, emitHostValue(B, combine(Expression::Op::ShiftRight, Number, 32)));
}

void keepWideValuesWhole(Function &F) {
  for (BinaryOperator *Whole : snapshot<BinaryOperator>(F))
    if (auto [Low, High] = halvesOfHostValue(Whole); Low) {
      IRBuilder<> B(Whole);
      replaceAndErase(Whole, joinWords(B, Low, High));
    }
}

void expandWideValues(Function &F) {
  for (CallInst *Call : callsOf(F, Builtin::WideValue)) {
    IRBuilder<> B(Call);
    replaceAndErase(Call, emitWideHostValue(B, hostValueOf(*cast<CallInst>(Call->getOperand(0)))));
  }
}

CallInst *emitHiddenZero(IRBuilderBase &B) { return emitHostValue(B, Expression(0)); }

Value *emitHidden(IRBuilderBase &B, Value *Integer) {
  // A second zero would cancel the first.
  if (auto *Earlier = dyn_cast<BinaryOperator>(Integer);
      Earlier && Earlier->getOpcode() == Instruction::Xor &&
      builtinOf(Earlier->getOperand(1)) == Builtin::LaunchValue &&
      hostValueOf(*cast<CallInst>(Earlier->getOperand(1))) == Expression(0))
    return Integer;
  // Not a sum, which the driver would distribute a product over.
  return B.CreateXor(Integer, B.CreateZExtOrTrunc(emitHiddenZero(B), Integer->getType()));
}

void hideFromUses(Instruction &Integer, function_ref<bool(const Use &)> Which) {
  if (none_of(Integer.uses(), Which))
    return;
  IRBuilder<> B(Integer.getNextNode());
  Value *Hidden = emitHidden(B, &Integer);
  Integer.replaceUsesWithIf(
      Hidden, [&](const Use &Each) { return Each.getUser() != Hidden && Which(Each); });
}

} // namespace vkkc
