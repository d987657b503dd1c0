#include "Notes.h"

#include <llvm/IR/Constants.h>

namespace vkkc {
namespace {

constexpr llvm::StringLiteral NoteKind = "vkk.source";

// One function lists the members of each struct, for both the writer and the reader.

template <class Coder> void code(Coder &Next, DataType &Type) {
  Next(Type.Is, Type.Size, Type.Alignment, Type.Count, Type.Name, Type.Fields);
}

template <class Coder> void code(Coder &Next, Field &Member) {
  Next(Member.Name, Member.Offset, Member.Type, Member.BitOffset, Member.BitWidth);
}

template <class Coder> void code(Coder &Next, Argument &Parameter) {
  Next(Parameter.Name, Parameter.Is, Parameter.Type, Parameter.Restrict);
}

template <class Coder> void code(Coder &Next, KernelNote &Note) {
  Next(Note.Name, Note.WarpSize, Note.HasWholeBlocks, Note.Arguments);
}

template <class Coder> void code(Coder &Next, VariableNote &Note) {
  Next(Note.Name, Note.Type, Note.Shape, Note.IsManaged, Note.IsReadOnly);
}

struct NoteWriter {
  llvm::LLVMContext &Context;
  llvm::SmallVector<llvm::Metadata *> Items = {};

  void operator()(auto &...Values) { (write(Values), ...); }

  template <class T> void write(T &Value) {
    if constexpr (std::is_same_v<T, std::string>) {
      Items.push_back(llvm::MDString::get(Context, Value));
    } else if constexpr (std::is_scalar_v<T>) {
      Items.push_back(llvm::ConstantAsMetadata::get(
          llvm::ConstantInt::get(llvm::Type::getInt64Ty(Context), uint64_t(Value))));
    } else if constexpr (std::ranges::range<T>) {
      size_t Count = Value.size();
      write(Count);
      for (auto &Each : Value)
        write(Each);
    } else {
      code(*this, Value);
    }
  }
};

struct NoteReader {
  const llvm::MDOperand *Item;

  void operator()(auto &...Values) { (read(Values), ...); }

  template <class T> void read(T &Value) {
    if constexpr (std::is_same_v<T, std::string>) {
      Value = llvm::cast<llvm::MDString>(*Item++)->getString();
    } else if constexpr (std::is_scalar_v<T>) {
      Value = T(llvm::mdconst::extract<llvm::ConstantInt>(*Item++)->getZExtValue());
    } else if constexpr (std::ranges::range<T>) {
      size_t Count = 0;
      read(Count);
      Value.resize(Count);
      for (auto &Each : Value)
        read(Each);
    } else {
      code(*this, Value);
    }
  }
};

template <class Note> void writeNote(llvm::GlobalObject &On, Note Contents) {
  NoteWriter Writer{On.getContext()};
  Writer(Contents);
  On.setMetadata(NoteKind, llvm::MDNode::get(On.getContext(), Writer.Items));
}

template <class Note> std::optional<Note> readNote(const llvm::GlobalObject &On) {
  const llvm::MDNode *Node = On.getMetadata(NoteKind);
  if (!Node)
    return std::nullopt;
  Note Contents;
  NoteReader{Node->op_begin()}(Contents);
  return Contents;
}

} // namespace

void setNote(llvm::Function &Body, const KernelNote &Note) { writeNote(Body, Note); }

void setNote(llvm::GlobalVariable &Variable, const VariableNote &Note) {
  writeNote(Variable, Note);
}

std::optional<KernelNote> noteOn(const llvm::Function &Body) { return readNote<KernelNote>(Body); }

std::optional<VariableNote> noteOn(const llvm::GlobalVariable &Variable) {
  return readNote<VariableNote>(Variable);
}

} // namespace vkkc
