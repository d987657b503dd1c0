// Memory as the passes see it once pointers are lowered: roots, addresses in them, and accesses.
#pragma once

#include "vkkc/IR/Entry.h"
#include "vkkc/Manifest/Manifest.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>

namespace vkkc {

/// A root is an array of its own: a parameter of the entry function (Buffer), a global made by
/// createSharedArray, an alloca (Private), or any other global (Constant).
enum class RootKind : std::uint8_t { Buffer, Shared, Private, Constant };

RootKind rootKind(const llvm::Value *Root);
bool isSharedArray(const llvm::Value *V);
bool isReadOnly(const llvm::Value *Root);
llvm::GlobalVariable *createSharedArray(llvm::Module &M, llvm::Type *Ty, llvm::Align Alignment,
                                        const llvm::Twine &Name);

/// For any root but a buffer.
llvm::Type *rootType(const llvm::Value *Root);
std::uint64_t rootBytes(const llvm::Value *Root, const llvm::DataLayout &Layout);

/// Replaces a root other than a buffer, in Entry alone, by one of the same bytes and another type.
llvm::Value *retypeRoot(llvm::Value *Root, llvm::Type *Ty, llvm::Function &Entry);

/// Where the `shared_view` that a shared array stands for is in Kernel::Arguments.
std::optional<unsigned> sharedViewPosition(const llvm::Value *Root);
void setSharedViewPosition(llvm::Value *Root, unsigned Position);

/// The size of a shared or private array that each pipeline chooses for itself.
std::optional<Expression> specializedBytes(const llvm::Value *Root);
void setSpecializedBytes(llvm::Value *Root, const Expression &Bytes);

/// A shared array that only the compiler's own code indexes, and that so needs no bounds checks.
bool staysInBounds(const llvm::Value *Root);
void setStaysInBounds(llvm::Value *Root);

/// The specialization constant that holds the length of such an array.
std::optional<unsigned> lengthSpecId(const llvm::Value *Root);
void setLengthSpecId(llvm::Value *Root, unsigned Id);

/// The byte at Units * Scale + Offset in Root. Keeping the power of two Scale apart lets an element
/// index be formed without a shift, and so without losing the high bits.
struct Address {
  static constexpr unsigned MaxScale = 16;

  llvm::Value *Root = nullptr;
  llvm::Value *Units = nullptr; ///< May be null.
  unsigned Scale = MaxScale;
  std::int64_t Offset = 0;

  /// Reads what emit writes.
  static Address of(llvm::Value *Pointer, const llvm::DataLayout &Layout);
  llvm::Value *emit(llvm::IRBuilderBase &B) const;

  Address plus(std::int64_t Bytes) const { return {Root, Units, Scale, Offset + Bytes}; }
  llvm::Align alignment() const;
  /// The position in units of Size bytes, a power of two, rounded down. Ty is by default that of
  /// Units.
  llvm::Value *index(llvm::IRBuilderBase &B, unsigned Size, llvm::Type *Ty = nullptr) const;
};

/// A word of the service buffer, in the region that starts where the fact Region says.
Address serviceAddress(llvm::IRBuilderBase &B, Expression::Op Region, llvm::Value *Word = nullptr);

inline bool isNarrow(const llvm::Type *Ty) { return Ty->isIntegerTy(8) || Ty->isIntegerTy(16); }

/// A load, a store, an atomic, or a matrix load or store.
struct Access {
  llvm::Instruction *I = nullptr;
  unsigned PointerOperand = 0;
  bool Reads = false;
  bool Writes = false;

  static std::optional<Access> of(llvm::Instruction &I);

  llvm::Value *pointer() const { return I->getOperand(PointerOperand); }
  void setPointer(llvm::Value *Pointer) const { I->setOperand(PointerOperand, Pointer); }
  Address address() const { return Address::of(pointer(), I->getDataLayout()); }
  bool isPlain() const { return !llvm::isa<llvm::CallInst>(I); }
  bool isAtomic() const;
  bool isMatrix() const { return !isPlain() && !isAtomic(); }
  /// For a matrix, the widest run of words that Vulkan requires each of its rows to be aligned to.
  llvm::Type *type() const;
  unsigned bytes() const { return I->getDataLayout().getTypeStoreSize(type()); }
  /// The better of what the instruction promises and what its address shows.
  llvm::Align alignment() const;
  /// For a plain access.
  void setAlignment(llvm::Align Known) const;
};

/// Erases the accesses whose address the optimizer has found to be undefined.
void removeUndefinedAccesses(llvm::Function &F);

std::vector<Access> accessesOf(llvm::Function &F);
llvm::MapVector<llvm::Value *, std::vector<Access>> accessesByRoot(llvm::Function &F);

} // namespace vkkc
