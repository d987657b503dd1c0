#pragma once

#include "vkk/kernel/builtin_codes.h"
#include "vkkc/SPIRV/Printer.h"

#include <llvm/IR/Constant.h>
#include <spirv/unified1/spirv.hpp11>

namespace vkkc {

using Id = std::uint32_t;

/// One word of an instruction: an id, a literal, or any of SPIR-V's enumerations.
struct Word {
  template <class Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  Word(Number From) : Bits(static_cast<std::uint32_t>(From)) {}
  auto operator<=>(const Word &) const = default;
  std::uint32_t Bits;
};

using Words = llvm::SmallVector<Word, 8>;

/// Operands followed by a string literal.
Words withText(Words Operands, llvm::StringRef Text);

/// Holds the sections of a SPIR-V module, declares each type and constant once, and keeps track of
/// what the module requires of a device.
class ModuleBuilder {
public:
  /// In the order of the module.
  enum Section : std::uint8_t {
    Modes,
    Sources,
    Names,
    Decorations,
    Globals,
    Locals,
    Body,
    SectionCount
  };

  explicit ModuleBuilder(Target For);

  Id newId() { return NextId++; }
  void add(Section To, spv::Op Op, llvm::ArrayRef<Word> Operands);
  /// An instruction of the function, with a result.
  Id compute(spv::Op Op, Id Type, llvm::ArrayRef<Word> Operands, Id Result = 0);
  Id computeExtended(unsigned Instruction, Id Type, llvm::ArrayRef<Word> Operands, Id Result = 0);
  void decorate(Id What, spv::Decoration Decoration, llvm::ArrayRef<Word> Operands = {});
  void name(Id What, llvm::StringRef Name);

  Id type(spv::Op Op, llvm::ArrayRef<Word> Operands = {});
  Id type(llvm::Type *Ty);
  Id wordType() { return type(spv::Op::OpTypeInt, {32, 0}); }
  Id pointerType(spv::StorageClass Class, Id To) {
    return type(spv::Op::OpTypePointer, {Class, To});
  }
  Id componentType(vkk::builtin::matrix_component Component);
  Id matrixType(vkk::builtin::matrix_type Matrix);

  Id constant(spv::Op Op, Id Type, llvm::ArrayRef<Word> Operands = {});
  Id constant(const llvm::Constant *Known);
  Id number(Word Value) { return constant(spv::Op::OpConstant, wordType(), {Value}); }
  Id specConstant(unsigned SpecId, std::uint32_t Default);
  Id variable(spv::StorageClass Class, Id Type, Id Initializer = 0);

  /// Features that are required from here on are put down to I.
  void setCause(const llvm::Instruction *I) { Cause = I; }
  /// The extension is left out where the module's version, 0x10500 for 1.5, has it in its core.
  void require(spv::Capability Capability, llvm::StringRef Feature = "",
               llvm::StringRef Extension = "", unsigned CoreVersion = ~0U);
  void requireFeature(llvm::StringRef Feature);
  void requireShape(MatrixShape Shape) { Result.Matrices.insert(Shape); }
  /// After the shapes, whose own matrices need no mention.
  void requireMatrixType(MatrixType Matrix);
  void useVulkanMemoryModel();
  bool hasVulkanMemoryModel() const {
    return Capabilities.contains(spv::Capability::VulkanMemoryModel);
  }

  /// Of the types declared so far. Execution modes do not apply to bfloat16, which is left out.
  std::vector<unsigned> floatWidths() const;
  llvm::ArrayRef<vkk::builtin::matrix_type> matrixTypes() const { return MatrixTypes; }

  Id entryPoint() const { return EntryPoint; }
  /// Locals are the variables at the top of the function, and Body the rest of it.
  PrintedModule assemble(llvm::StringRef EntryName) const;

private:
  Id declareOnce(spv::Op Op, Id Type, llvm::ArrayRef<Word> Operands);

  unsigned Version;
  Id NextId = 1;
  Id Glsl = newId();
  Id EntryPoint = newId();
  std::array<std::vector<std::uint32_t>, SectionCount> Sections;
  std::map<std::vector<Word>, Id> Declared;
  std::map<unsigned, Id> SpecConstants;
  std::vector<vkk::builtin::matrix_type> MatrixTypes;
  std::vector<Id> Interface;
  std::set<spv::Capability> Capabilities{spv::Capability::Shader};
  std::set<std::string> Extensions;
  const llvm::Instruction *Cause = nullptr;
  PrintedModule Result;
};

} // namespace vkkc
