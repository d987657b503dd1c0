#include "Arrays/Products/Words.h"

#include "Arrays/Emit/Elements.h"
#include "vkkc/IR/Rewriting.h"

using namespace llvm;

namespace vkkc::arrays {
namespace {

/// The last word of an element may be short.
Type *storedType(const Worded &Element, unsigned Index) {
  unsigned Left = Element.Of->Bytes - Index * Element.wordBytes();
  return Left < 4 ? Type::getIntNTy(Element.Word->getContext(), 8 * Left) : Element.Word;
}

} // namespace

Worded::Worded(const Node *Of, StringRef Type, LLVMContext &Context) : Of(Of) {
  auto Holds = [&](const std::string &Real) {
    return Type == Real || (Type.starts_with("std::") && Type.count('<') == 1 &&
                            Type.ends_with("::complex<" + Real + ">"));
  };
  // With --narrow=f64 a double still takes eight bytes.
  Word = Holds("float")    ? llvm::Type::getFloatTy(Context)
         : Holds("double") ? llvm::Type::getDoubleTy(Context)
                           : llvm::Type::getInt32Ty(Context);
  Count = divideCeil(Of->Bytes, wordBytes());
}

Values Worded::read(IRBuilderBase &B, Value *Variable) const {
  Values Words;
  for (unsigned Index = 0; Index < Count; ++Index)
    Words.push_back(B.CreateZExtOrBitCast(
        B.CreateLoad(storedType(*this, Index), B.CreateConstGEP1_32(Word, Variable, Index)), Word));
  return Words;
}

Value *Worded::write(IRBuilderBase &B, ArrayRef<Value *> Words) const {
  Value *Variable = newElement(B, Of);
  for (unsigned Index = 0; Index < Count; ++Index) {
    Value *Stored = B.CreateTruncOrBitCast(Words[Index], storedType(*this, Index));
    B.CreateStore(Stored, B.CreateConstGEP1_32(Word, Variable, Index));
  }
  return Variable;
}

std::vector<Type *> wordTypesOf(ArrayRef<Worded> Elements) {
  std::vector<Type *> Types;
  for (const Worded &Each : Elements)
    Types.insert(Types.end(), Each.Count, Each.Word);
  return Types;
}

unsigned bytesOf(ArrayRef<Worded> Elements) {
  unsigned Bytes = 0;
  for (const Worded &Each : Elements)
    Bytes += Each.bytes();
  return Bytes;
}

Values callForWords(IRBuilderBase &B, Function *Callee, ArrayRef<Value *> Arguments) {
  Value *Result = B.CreateCall(Callee, Arguments);
  Values Words;
  for (unsigned Index = 0; Index < Result->getType()->getStructNumElements(); ++Index)
    Words.push_back(B.CreateExtractValue(Result, Index));
  return Words;
}

Values selectWords(IRBuilderBase &B, Value *Condition, ArrayRef<Value *> IfTrue,
                   ArrayRef<Value *> IfFalse) {
  if (auto *Known = dyn_cast<ConstantInt>(Condition))
    return Known->isOne() ? IfTrue : IfFalse;
  Values Chosen;
  for (auto [True, False] : zip_equal(IfTrue, IfFalse))
    Chosen.push_back(B.CreateSelect(Condition, True, False));
  return Chosen;
}

Register::Register(IRBuilderBase &B, ArrayRef<Value *> Initial) : B(&B) {
  for (Value *Word : Initial)
    Variables.push_back(createVariable(*B.GetInsertBlock()->getParent(), Word->getType()));
  set(Initial);
}

Values Register::get() const {
  Values Words;
  for (AllocaInst *Variable : Variables)
    Words.push_back(B->CreateLoad(Variable->getAllocatedType(), Variable));
  return Words;
}

void Register::set(ArrayRef<Value *> Words) const {
  for (auto [Word, Variable] : zip_equal(Words, Variables))
    B->CreateStore(Word, Variable);
}

} // namespace vkkc::arrays
