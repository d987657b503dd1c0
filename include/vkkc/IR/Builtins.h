// The functions named `vkk.*`, which stand for what LLVM has no instruction for.
#pragma once

#include "vkk/kernel/builtin_codes.h"
#include "vkkc/Manifest/Manifest.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>

namespace vkkc {

namespace codes = vkk::builtin;

enum class Builtin : std::uint8_t {
  None,

  // Declared in <vkk/kernel/device_builtins.h> or by the math library.
  Id,
  Barrier,
  SubgroupBarrier,
  Fence,
  SharedMemory,
  UseOnly,
  Fault,
  CheckIndex,
  Atomic,
  Scan,
  Shuffle,
  Vote,
  Ballot,
  Dot4,
  MatrixFill,
  MatrixLoad,
  MatrixStore,
  MatrixMultiplyAdd,
  MatrixCombine,
  MatrixConvert,
  MatrixLength,
  MatrixExtract,
  MatrixInsert,
  HasWorkgroupMatrices,
  Rsqrt,
  PackHalf,
  FmaIsFused,
  MathIsTight,

  // Declared in <vkk/image/builtins.h>.
  HasImages,
  ImageLoad,
  ImageStore,
  ImageFetch,
  ImageSample,
  ImageGather,

  // Declared in CUDA's <vkkcc/objects_as_images.h>.
  ImageOfObject,

  // Made by passes.
  Input,          ///< (id_kind, axis): the device's own id, which knows nothing of the range.
  Parameter,      ///< (byte offset, in spill): a word of the launch's parameters.
  SpecConstant,   ///< (id)
  UniformWord,    ///< (argument's position, index of 16 bytes, word in those)
  LaunchValue,    ///< A manifest expression that the host evaluates for each launch.
  PipelineValue,  ///< One that becomes a specialization constant.
  WideValue,      ///< (low word, high word) of a 64-bit launch value.
  Report,         ///< (detail, detail): a fault whose message is known.
  MultiplyHigh,   ///< The high word of an unsigned 32-bit product.
  BufferLength,   ///< (an element): of the whole bound range.
  SelectionMerge, ///< (merge block)
  SwitchMerge,    ///< (merge block): the branch that follows opens a scope to break out of.
  LoopMerge,      ///< (merge block, continue block, SPIR-V loop control)
};

/// The operands of Builtin::Atomic.
enum AtomicOperand : std::uint8_t {
  AtomicPointer,
  AtomicOp,
  AtomicOrder,
  AtomicScope,
  AtomicValue,
  AtomicExpected
};

inline bool isCounting(codes::operation Op) {
  return Op == codes::operation::count_up || Op == codes::operation::count_down;
}

Builtin builtinOf(const llvm::Function &F);
/// None unless V is a call of a builtin.
Builtin builtinOf(const llvm::Value *V);
llvm::SmallVector<llvm::CallInst *> callsOf(llvm::Function &F, Builtin Which);

/// Tells the optimizer what each builtin declared in M may do.
void describeBuiltins(llvm::Module &M);

/// Suffix tells apart several declarations of one builtin.
llvm::CallInst *emitBuiltin(llvm::IRBuilderBase &B, Builtin Which, llvm::Type *Result,
                            llvm::ArrayRef<llvm::Value *> Arguments,
                            const llvm::Twine &Suffix = "");

llvm::CallInst *emitAtomic(llvm::IRBuilderBase &B, llvm::Value *Pointer, codes::operation Op,
                           codes::scope Scope, llvm::Value *Operand,
                           llvm::Value *Expected = nullptr,
                           codes::order Order = codes::order::relaxed);

llvm::CallInst *emitParameter(llvm::IRBuilderBase &B, Location At);
/// Of a call of Builtin::Parameter.
Location parameterLocation(const llvm::CallInst &Call);

inline constexpr llvm::StringLiteral OutOfBoundsMessage = "index out of bounds";

/// Details are named, signed integers; at most two.
llvm::CallInst *emitReport(llvm::IRBuilderBase &B, llvm::StringRef Message,
                           llvm::ArrayRef<std::pair<llvm::StringRef, llvm::Value *>> Details = {});
llvm::StringRef reportMessage(const llvm::CallInst &Report);
std::vector<std::string> reportDetailNames(const llvm::CallInst &Report);

inline bool isMatrixOperation(Builtin Which) {
  using enum Builtin;
  return llvm::is_contained({MatrixFill, MatrixLoad, MatrixStore, MatrixMultiplyAdd, MatrixCombine,
                             MatrixConvert, MatrixLength, MatrixExtract, MatrixInsert},
                            Which);
}

inline bool isMergeMark(const llvm::Instruction *I) {
  using enum Builtin;
  return I && llvm::is_contained({SelectionMerge, SwitchMerge, LoopMerge}, builtinOf(I));
}

inline bool isSubgroupId(codes::id_kind Kind) {
  using enum codes::id_kind;
  return llvm::is_contained({subgroup_size, subgroup_lane, subgroup_id, subgroup_count}, Kind);
}

/// Whether other invocations must take part in I.
bool isCollective(const llvm::Instruction &I);

/// Whether an invocation that faults must still meet the others, and so cannot stop.
bool goesOnAfterFaults(llvm::Function &Entry);

template <class Code> Code constantOperand(const llvm::CallBase &Call, unsigned Index) {
  return Code(llvm::cast<llvm::ConstantInt>(Call.getArgOperand(Index))->getZExtValue());
}

inline codes::matrix_type matrixTypeOperand(const llvm::CallBase &Call, unsigned Index) {
  return codes::matrix_type::from_code(constantOperand<int>(Call, Index));
}
unsigned componentBytes(codes::matrix_component Component);

/// A bit for each operand that must be a constant.
unsigned constantOperandMask(Builtin Which);

} // namespace vkkc
