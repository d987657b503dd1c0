// Cooperative matrices, as SPV_KHR_cooperative_matrix has them, and SPV_NV_cooperative_matrix2 for
// those of a workgroup.

#include "Vulkan/FunctionPrinter.h"

using namespace llvm;
using spv::Op;

namespace vkkc {
namespace {

using enum codes::matrix_component;

bool isFloat(codes::matrix_component Component) { return Component <= f32; }
bool isSigned(codes::matrix_component Component) { return Component == i8 || Component == i32; }

DataType::Kind kindOf(codes::matrix_component Component) {
  using Kind = DataType::Kind;
  constexpr Kind Kinds[] = {Kind::Float16, Kind::BFloat16, Kind::Float32, Kind::Int8,
                            Kind::UInt8,   Kind::Int32,    Kind::UInt32};
  return Kinds[unsigned(Component)];
}

Op elementWiseOpcode(codes::operation Which, codes::matrix_component Component) {
  switch (Which) {
  case codes::operation::add: return isFloat(Component) ? Op::OpFAdd : Op::OpIAdd;
  case codes::operation::sub: return isFloat(Component) ? Op::OpFSub : Op::OpISub;
  case codes::operation::mul: return isFloat(Component) ? Op::OpFMul : Op::OpIMul;
  default:
    if (isFloat(Component))
      return Op::OpFDiv;
    return isSigned(Component) ? Op::OpSDiv : Op::OpUDiv;
  }
}

} // namespace

/// The manifest's `invocations`.
uint32_t FunctionPrinter::holdersOf(codes::matrix_type Matrix) const {
  auto [X, Y, Z] = Request.Description.FixedWorkgroupSize.value_or(std::array<uint32_t, 3>{});
  return Matrix.of_workgroup ? X * Y * Z : 0;
}

// A driver may crash on a type that it does not offer, even one that is never multiplied.
void FunctionPrinter::requireMatrixTypes() {
  for (codes::matrix_type Matrix : Module.matrixTypes())
    Module.requireMatrixType({uint32_t(Matrix.rows), uint32_t(Matrix.columns),
                              kindOf(Matrix.component), MatrixType::Role(Matrix.use),
                              holdersOf(Matrix)});
}

Id FunctionPrinter::componentFromBits(codes::matrix_component Component, Id Bits) {
  Id Type = Module.componentType(Component);
  switch (componentBytes(Component)) {
  case 1: return Module.compute(Op::OpSConvert, Type, {Bits});
  case 2:
    return Module.compute(
        Op::OpCompositeExtract, Type,
        {Module.compute(Op::OpBitcast, Module.type(Op::OpTypeVector, {Type, 2}), {Bits}), 0});
  default: return Component == u32 ? Bits : Module.compute(Op::OpBitcast, Type, {Bits});
  }
}

void FunctionPrinter::defineBitsOf(const CallInst &Call, codes::matrix_component Component,
                                   Id Element) {
  Id Type = Module.componentType(Component);
  if (componentBytes(Component) == 2)
    Element = Module.compute(Op::OpCompositeConstruct, Module.type(Op::OpTypeVector, {Type, 2}),
                             Words{Element, Module.constant(Op::OpConstantNull, Type)});
  if (Component == u32)
    define(Call, Op::OpCopyObject, {Element});
  else
    define(Call, componentBytes(Component) == 1 ? Op::OpUConvert : Op::OpBitcast, {Element});
}

Id FunctionPrinter::matrixOperand(const CallInst &Call, unsigned Index, unsigned TypeIndex) {
  return idAs(Call.getArgOperand(Index), Module.matrixType(matrixTypeOperand(Call, TypeIndex)));
}

// Only a variable can be indexed by a value that is not a constant.
void FunctionPrinter::printMatrixElementAccess(const CallInst &Call) {
  codes::matrix_type Matrix = matrixTypeOperand(Call, 0);
  Id Type = Module.componentType(Matrix.component);
  Id Variable = Module.variable(spv::StorageClass::Function, Module.matrixType(Matrix));
  Module.add(ModuleBuilder::Body, Op::OpStore, {Variable, matrixOperand(Call, 1, 0)});
  Words Path{Variable, id(Call.getArgOperand(2))};
  Id Element = Module.compute(Op::OpAccessChain,
                              Module.pointerType(spv::StorageClass::Function, Type), Path);
  if (builtinOf(&Call) == Builtin::MatrixExtract)
    return defineBitsOf(Call, Matrix.component, Module.compute(Op::OpLoad, Type, {Element}));
  Module.add(ModuleBuilder::Body, Op::OpStore,
             {Element, componentFromBits(Matrix.component, id(Call.getArgOperand(3)))});
  define(Call, Op::OpLoad, {Variable});
}

void FunctionPrinter::printMatrixConversion(const CallInst &Call) {
  codes::matrix_type Result = matrixTypeOperand(Call, 0);
  codes::matrix_component To = Result.component;
  codes::matrix_component From = matrixTypeOperand(Call, 1).component;
  Id Source = matrixOperand(Call, 2, 1);
  Op Opcode = Op::OpBitcast;
  if (From == To) {
    Opcode = Op::OpCopyObject;
  } else if (isFloat(From) && isFloat(To)) {
    Opcode = Op::OpFConvert;
  } else if (isFloat(From)) {
    Opcode = isSigned(To) ? Op::OpConvertFToS : Op::OpConvertFToU;
  } else if (isFloat(To)) {
    Opcode = isSigned(From) ? Op::OpConvertSToF : Op::OpConvertUToF;
  } else if (From == u8 && To == i32) {
    // OpUConvert gives only unsigned types.
    Result.component = u32;
    Source = Module.compute(Op::OpUConvert, Module.matrixType(Result), {Source});
  } else if (componentBytes(From) != componentBytes(To)) {
    Opcode = From == u8 ? Op::OpUConvert : Op::OpSConvert;
  }
  define(Call, Opcode, {Source});
}

void FunctionPrinter::printMatrixProduct(const CallInst &Call) {
  codes::matrix_type Sum = matrixTypeOperand(Call, 0);
  codes::matrix_type Left = matrixTypeOperand(Call, 1);
  codes::matrix_type Right = matrixTypeOperand(Call, 2);
  Module.requireShape({uint32_t(Sum.rows), uint32_t(Sum.columns), uint32_t(Left.columns),
                       kindOf(Left.component), kindOf(Right.component), kindOf(Sum.component),
                       holdersOf(Sum)});
  using Flags = spv::CooperativeMatrixOperandsMask;
  auto IfSigned = [](codes::matrix_type Matrix, Flags Flag) {
    return isSigned(Matrix.component) ? Flag : Flags::MaskNone;
  };
  Flags Signs =
      IfSigned(Left, Flags::MatrixASignedComponentsKHR) |
      IfSigned(Right, Flags::MatrixBSignedComponentsKHR) |
      IfSigned(Sum, Flags::MatrixCSignedComponentsKHR | Flags::MatrixResultSignedComponentsKHR);
  Words Operands{matrixOperand(Call, 3, 1), matrixOperand(Call, 4, 2), matrixOperand(Call, 5, 0)};
  if (Signs != Flags::MaskNone)
    Operands.push_back(Signs);
  define(Call, Op::OpCooperativeMatrixMulAddKHR, Operands);
}

// The plain load and store are allowed too, but NVIDIA's driver makes them five times slower.
void FunctionPrinter::printTensorAccess(const CallInst &Call) {
  Module.require(spv::Capability::TensorAddressingNV, "cooperativeMatrixTensorAddressing",
                 "SPV_NV_tensor_addressing");
  Module.require(spv::Capability::CooperativeMatrixTensorAddressingNV, "",
                 "SPV_NV_cooperative_matrix2");
  codes::matrix_type Matrix = matrixTypeOperand(Call, 1);
  bool ByColumns = constantOperand<bool>(Call, 3);
  Id Zero = Module.number(0);
  Id One = Module.number(1);
  Id Two = Module.number(2);
  // A tensor's stride counts components. The product also shows the driver that it is aligned.
  Type *Element = cast<GetElementPtrInst>(Call.getArgOperand(0))->getResultElementType();
  Id Stride = Module.compute(
      Op::OpIMul, Module.wordType(),
      {id(Call.getArgOperand(2)),
       Module.number(Entry.getDataLayout().getTypeStoreSize(Element).getFixedValue() /
                     componentBytes(Matrix.component))});
  Id LayoutType =
      Module.type(Op::OpTypeTensorLayoutNV, {Two, Module.number(spv::TensorClampMode::Undefined)});
  Id Layout = Module.compute(Op::OpCreateTensorLayoutNV, LayoutType, {});
  Layout = Module.compute(Op::OpTensorLayoutSetDimensionNV, LayoutType,
                          {Layout, Module.number(ByColumns ? Matrix.columns : Matrix.rows),
                           Module.number(ByColumns ? Matrix.rows : Matrix.columns)});
  Layout = Module.compute(Op::OpTensorLayoutSetStrideNV, LayoutType, {Layout, Stride, One});

  bool IsStore = builtinOf(&Call) == Builtin::MatrixStore;
  Words Operands{id(Call.getArgOperand(0)),
                 IsStore ? matrixOperand(Call, 4, 1)
                         : Module.constant(Op::OpUndef, Module.matrixType(Matrix)),
                 Layout};
  Words Memory = memoryOperands(Call.getArgOperand(0));
  Operands.append(Memory.empty() ? Words{spv::MemoryAccessMask::MaskNone} : Memory);
  using Addressing = spv::TensorAddressingOperandsMask;
  Operands.push_back(ByColumns ? Addressing::TensorView : Addressing::MaskNone);
  if (ByColumns) {
    Id No = Module.constant(ConstantInt::getFalse(Call.getContext()));
    Operands.push_back(Module.compute(
        Op::OpCreateTensorViewNV, Module.type(Op::OpTypeTensorViewNV, {Two, No, One, Zero}), {}));
  }
  if (IsStore)
    return Module.add(ModuleBuilder::Body, Op::OpCooperativeMatrixStoreTensorNV, Operands);
  define(Call, Op::OpCooperativeMatrixLoadTensorNV, Operands);
}

void FunctionPrinter::printMatrixOperation(const CallInst &Call) {
  switch (Builtin Which = builtinOf(&Call)) {
  case Builtin::MatrixLoad:
  case Builtin::MatrixStore: {
    if (matrixTypeOperand(Call, 1).of_workgroup &&
        Request.Plan.needs(Workaround::UseTensorAccesses))
      return printTensorAccess(Call);
    Words Operands{id(Call.getArgOperand(0))};
    if (Which == Builtin::MatrixStore)
      Operands.push_back(matrixOperand(Call, 4, 1));
    using Layout = spv::CooperativeMatrixLayout;
    Operands.append({Module.number(constantOperand<bool>(Call, 3) ? Layout::ColumnMajorKHR
                                                                  : Layout::RowMajorKHR),
                     id(Call.getArgOperand(2))});
    Operands.append(memoryOperands(Call.getArgOperand(0)));
    if (Which == Builtin::MatrixStore)
      return Module.add(ModuleBuilder::Body, Op::OpCooperativeMatrixStoreKHR, Operands);
    return define(Call, Op::OpCooperativeMatrixLoadKHR, Operands);
  }
  case Builtin::MatrixFill:
    return define(
        Call, Op::OpCompositeConstruct,
        {componentFromBits(matrixTypeOperand(Call, 0).component, id(Call.getArgOperand(1)))});
  case Builtin::MatrixCombine:
    return define(Call,
                  elementWiseOpcode(constantOperand<codes::operation>(Call, 1),
                                    matrixTypeOperand(Call, 0).component),
                  {matrixOperand(Call, 2, 0), matrixOperand(Call, 3, 0)});
  case Builtin::MatrixLength:
    return define(Call, Op::OpCooperativeMatrixLengthKHR,
                  {Module.matrixType(matrixTypeOperand(Call, 0))});
  case Builtin::MatrixMultiplyAdd: return printMatrixProduct(Call);
  case Builtin::MatrixConvert: return printMatrixConversion(Call);
  default: return printMatrixElementAccess(Call);
  }
}

} // namespace vkkc
