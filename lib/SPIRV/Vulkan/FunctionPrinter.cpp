#include "Vulkan/FunctionPrinter.h"

#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/MemoryBuffer.h>
#include <spirv/unified1/GLSL.std.450.h>

using namespace llvm;
using namespace llvm::PatternMatch;
using spv::Op;

namespace vkkc {
namespace {

Op plainOpcode(const Instruction &I) {
  bool OnBools = I.getType()->isIntegerTy(1);
  switch (I.getOpcode()) {
  case Instruction::Add: return Op::OpIAdd;
  case Instruction::Sub: return Op::OpISub;
  case Instruction::Mul: return Op::OpIMul;
  case Instruction::UDiv: return Op::OpUDiv;
  case Instruction::SDiv: return Op::OpSDiv;
  case Instruction::URem: return Op::OpUMod;
  case Instruction::Shl: return Op::OpShiftLeftLogical;
  case Instruction::LShr: return Op::OpShiftRightLogical;
  case Instruction::AShr: return Op::OpShiftRightArithmetic;
  case Instruction::And: return OnBools ? Op::OpLogicalAnd : Op::OpBitwiseAnd;
  case Instruction::Or: return OnBools ? Op::OpLogicalOr : Op::OpBitwiseOr;
  case Instruction::Xor: return OnBools ? Op::OpLogicalNotEqual : Op::OpBitwiseXor;
  case Instruction::FAdd: return Op::OpFAdd;
  case Instruction::FSub: return Op::OpFSub;
  case Instruction::FMul: return Op::OpFMul;
  case Instruction::FDiv: return Op::OpFDiv;
  case Instruction::FNeg: return Op::OpFNegate;
  case Instruction::Trunc:
  case Instruction::ZExt: return Op::OpUConvert;
  case Instruction::SExt: return Op::OpSConvert;
  case Instruction::FPExt:
  case Instruction::FPTrunc: return Op::OpFConvert;
  case Instruction::FPToUI: return Op::OpConvertFToU;
  case Instruction::FPToSI: return Op::OpConvertFToS;
  case Instruction::UIToFP: return Op::OpConvertUToF;
  case Instruction::SIToFP: return Op::OpConvertSToF;
  case Instruction::BitCast: return Op::OpBitcast;
  default: return Op::OpSelect;
  }
}

Op comparisonOpcode(CmpInst::Predicate Relation) {
  switch (Relation) {
  case CmpInst::ICMP_EQ: return Op::OpIEqual;
  case CmpInst::ICMP_NE: return Op::OpINotEqual;
  case CmpInst::ICMP_UGT: return Op::OpUGreaterThan;
  case CmpInst::ICMP_UGE: return Op::OpUGreaterThanEqual;
  case CmpInst::ICMP_ULT: return Op::OpULessThan;
  case CmpInst::ICMP_ULE: return Op::OpULessThanEqual;
  case CmpInst::ICMP_SGT: return Op::OpSGreaterThan;
  case CmpInst::ICMP_SGE: return Op::OpSGreaterThanEqual;
  case CmpInst::ICMP_SLT: return Op::OpSLessThan;
  case CmpInst::ICMP_SLE: return Op::OpSLessThanEqual;
  case CmpInst::FCMP_OEQ: return Op::OpFOrdEqual;
  case CmpInst::FCMP_ONE: return Op::OpFOrdNotEqual;
  case CmpInst::FCMP_OGT: return Op::OpFOrdGreaterThan;
  case CmpInst::FCMP_OGE: return Op::OpFOrdGreaterThanEqual;
  case CmpInst::FCMP_OLT: return Op::OpFOrdLessThan;
  case CmpInst::FCMP_OLE: return Op::OpFOrdLessThanEqual;
  case CmpInst::FCMP_UEQ: return Op::OpFUnordEqual;
  case CmpInst::FCMP_UNE: return Op::OpFUnordNotEqual;
  case CmpInst::FCMP_UGT: return Op::OpFUnordGreaterThan;
  case CmpInst::FCMP_UGE: return Op::OpFUnordGreaterThanEqual;
  case CmpInst::FCMP_ULT: return Op::OpFUnordLessThan;
  default: return Op::OpFUnordLessThanEqual;
  }
}

GLSLstd450 extendedInstruction(Intrinsic::ID Which) {
  switch (Which) {
  case Intrinsic::abs: return GLSLstd450SAbs;
  case Intrinsic::smin: return GLSLstd450SMin;
  case Intrinsic::smax: return GLSLstd450SMax;
  case Intrinsic::umin: return GLSLstd450UMin;
  case Intrinsic::umax: return GLSLstd450UMax;
  case Intrinsic::fabs: return GLSLstd450FAbs;
  case Intrinsic::floor: return GLSLstd450Floor;
  case Intrinsic::ceil: return GLSLstd450Ceil;
  case Intrinsic::trunc: return GLSLstd450Trunc;
  case Intrinsic::roundeven: return GLSLstd450RoundEven;
  case Intrinsic::sqrt: return GLSLstd450Sqrt;
  case Intrinsic::fma: return GLSLstd450Fma;
  case Intrinsic::minnum: return GLSLstd450NMin;
  case Intrinsic::maxnum: return GLSLstd450NMax;
  case Intrinsic::exp2: return GLSLstd450Exp2;
  case Intrinsic::log2: return GLSLstd450Log2;
  case Intrinsic::sin: return GLSLstd450Sin;
  default: return GLSLstd450Cos;
  }
}

/// Without NoContraction a driver reassociates as well as fuses, and lavapipe drops a conversion
/// that a later one reverses.
bool mustStayAsWritten(const Instruction &I, const VariantPlan &Plan) {
  if (isa<FPExtInst, FPTruncInst, SIToFPInst, UIToFPInst, FPToSIInst, FPToUIInst>(I) ||
      builtinOf(&I) == Builtin::MatrixConvert)
    return Plan.needs(Workaround::KeepConversions);
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  bool IsArithmetic = isa<BinaryOperator>(I) || (Call && Call->getIntrinsicID() == Intrinsic::fma);
  return IsArithmetic && I.getType()->isFloatingPointTy() &&
         !(I.getOpcode() == Instruction::FDiv ? I.hasAllowReciprocal() : I.hasAllowReassoc());
}

} // namespace

Id FunctionPrinter::id(const Value *V) {
  while (const auto *Frozen = dyn_cast<FreezeInst>(V))
    V = Frozen->getOperand(0);
  if (const auto *Label = dyn_cast<BlockAddress>(V))
    V = Label->getBasicBlock();
  if (const auto *Known = dyn_cast<Constant>(V))
    return Module.constant(Known);
  if (builtinOf(V) == Builtin::SpecConstant)
    return Module.specConstant(constantOperand<unsigned>(*cast<CallInst>(V), 0), 1);
  Id &Known = Ids[V];
  return Known = Known ? Known : Module.newId();
}

Id FunctionPrinter::typeOf(const Value *V) {
  auto Matrix = Matrices.find(V);
  return Matrix == Matrices.end()
             ? Module.type(V->getType())
             : Module.matrixType(codes::matrix_type::from_code(Matrix->second));
}

Id FunctionPrinter::idAs(const Value *V, Id Type) {
  while (const auto *Frozen = dyn_cast<FreezeInst>(V))
    V = Frozen->getOperand(0);
  return isa<Constant>(V) && typeOf(V) != Type ? Module.constant(Op::OpUndef, Type) : id(V);
}

Words FunctionPrinter::ids(ArrayRef<Use> Operands) {
  Words Result;
  for (const Value *Operand : Operands)
    Result.push_back(id(Operand));
  return Result;
}

void FunctionPrinter::define(const Instruction &I, Op Opcode, ArrayRef<Word> Operands) {
  Id Type = typeOf(&I);
  Module.compute(Opcode, Type, Operands, id(&I));
}

void FunctionPrinter::print() {
  for (BasicBlock &Block : Entry) {
    Module.add(Block.isEntryBlock() ? ModuleBuilder::Locals : ModuleBuilder::Body, Op::OpLabel,
               {id(&Block)});
    LastLocation = nullptr;
    for (Instruction &I : Block) {
      Module.setCause(&I);
      if (Request.DebugInfo)
        printLine(I);
      printInstruction(I);
      if (mustStayAsWritten(I, Request.Plan))
        Module.decorate(id(&I), spv::Decoration::NoContraction);
    }
  }
  Module.setCause(nullptr);
  requireMatrixTypes();
}

// The source goes in the module too, so that a debugger needs no file.
void FunctionPrinter::printLine(const Instruction &I) {
  const DILocation *Location = I.getDebugLoc();
  if (!Location || Location == LastLocation || I.isTerminator() || isa<PHINode>(I))
    return;
  LastLocation = Location;
  SourceFrame Frame = CallChain::of(I).userFrame();
  Id &File = Files[Frame.File];
  if (!File) {
    File = Module.newId();
    Module.add(ModuleBuilder::Sources, Op::OpString,
               withText({File}, portableFileName(*Entry.getParent(), Frame.File)));
    auto Contents = MemoryBuffer::getFile(Frame.File);
    StringRef Text = Contents ? (*Contents)->getBuffer().split('\0').first : "";
    auto NextChunk = [&] {
      size_t Length = std::min<size_t>(Text.size(), 200'000);
      // Not in the middle of a UTF-8 character.
      while (Length > 1 && Length < Text.size() && (Text[Length] & 0xC0) == 0x80)
        --Length;
      return std::exchange(Text, Text.drop_front(Length)).take_front(Length);
    };
    Module.add(ModuleBuilder::Sources, Op::OpSource,
               withText({spv::SourceLanguage::Unknown, 0, File}, NextChunk()));
    while (!Text.empty())
      Module.add(ModuleBuilder::Sources, Op::OpSourceContinued, withText({}, NextChunk()));
  }
  Module.add(ModuleBuilder::Body, Op::OpLine, {File, Frame.Line, Frame.Column});
}

void FunctionPrinter::printInstruction(Instruction &I) {
  ArrayRef<Use> Operands(I.op_begin(), I.op_end());
  switch (I.getOpcode()) {
  case Instruction::Alloca:
  case Instruction::Freeze: return;
  case Instruction::Ret: return Module.add(ModuleBuilder::Body, Op::OpReturn, {});
  case Instruction::Unreachable: return Module.add(ModuleBuilder::Body, Op::OpUnreachable, {});
  case Instruction::Br: return printBranch(cast<BranchInst>(I));
  case Instruction::PHI: {
    Words Edges;
    for (auto [Incoming, From] : zip(Operands, cast<PHINode>(I).blocks()))
      Edges.append({idAs(Incoming, typeOf(&I)), id(From)});
    return define(I, Op::OpPhi, Edges);
  }
  case Instruction::GetElementPtr: {
    Id Pointer = Storage.accessChain(cast<GetElementPtrInst>(I), ids(Operands.drop_front(2)));
    Ids[&I] = Pointer;
    return;
  }
  case Instruction::Load: {
    Words All{id(Operands[0])};
    All.append(memoryOperands(Operands[0]));
    return define(I, Op::OpLoad, All);
  }
  case Instruction::Store: {
    const Value *Root = cast<User>(Operands[1])->getOperand(0);
    Words All{id(Operands[1]),
              Matrices.contains(Root) ? idAs(Operands[0], typeOf(Root)) : id(Operands[0])};
    All.append(memoryOperands(Operands[1]));
    return Module.add(ModuleBuilder::Body, Op::OpStore, All);
  }
  case Instruction::ICmp:
    return define(I, comparisonOpcode(cast<CmpInst>(I).getPredicate()), ids(Operands));
  case Instruction::FCmp: return printFloatComparison(cast<FCmpInst>(I));
  case Instruction::ExtractElement:
    return define(I, Op::OpCompositeExtract,
                  {id(Operands[0]), cast<ConstantInt>(Operands[1])->getZExtValue()});
  case Instruction::InsertElement:
    return define(
        I, Op::OpCompositeInsert,
        {id(Operands[1]), id(Operands[0]), cast<ConstantInt>(Operands[2])->getZExtValue()});
  case Instruction::Call:
    return isa<IntrinsicInst>(I) ? printIntrinsic(cast<IntrinsicInst>(I))
                                 : printBuiltin(cast<CallInst>(I));
  default:
    if (isa<ZExtInst, SExtInst>(I) && Operands[0]->getType()->isIntegerTy(1))
      return define(I, Op::OpSelect,
                    {id(Operands[0]),
                     id(ConstantInt::getSigned(I.getType(), isa<ZExtInst>(I) ? 1 : -1)),
                     id(Constant::getNullValue(I.getType()))});
    return define(I, plainOpcode(I), ids(Operands));
  }
}

void FunctionPrinter::printBranch(const BranchInst &Branch) {
  const auto *Mark = dyn_cast_or_null<CallInst>(Branch.getPrevNode());
  Builtin Opens = Mark ? builtinOf(Mark) : Builtin::None;
  if (Opens == Builtin::LoopMerge)
    Module.add(
        ModuleBuilder::Body, Op::OpLoopMerge,
        {id(Mark->getOperand(0)), id(Mark->getOperand(1)), constantOperand<unsigned>(*Mark, 2)});
  else if (Opens == Builtin::SelectionMerge || Opens == Builtin::SwitchMerge)
    Module.add(ModuleBuilder::Body, Op::OpSelectionMerge,
               {id(Mark->getOperand(0)), spv::SelectionControlMask::MaskNone});

  if (Opens == Builtin::SwitchMerge)
    Module.add(ModuleBuilder::Body, Op::OpSwitch, {Module.number(0), id(Branch.getSuccessor(0))});
  else if (Branch.isConditional())
    Module.add(ModuleBuilder::Body, Op::OpBranchConditional,
               {id(Branch.getCondition()), id(Branch.getSuccessor(0)), id(Branch.getSuccessor(1))});
  else
    Module.add(ModuleBuilder::Body, Op::OpBranch, {id(Branch.getSuccessor(0))});
}

void FunctionPrinter::printFloatComparison(const FCmpInst &Comparison) {
  CmpInst::Predicate Relation = Comparison.getPredicate();
  Words Sides{id(Comparison.getOperand(0)), id(Comparison.getOperand(1))};
  Id Bool = typeOf(&Comparison);
  if (Relation == CmpInst::FCMP_TRUE || Relation == CmpInst::FCMP_FALSE)
    return define(Comparison, Op::OpCopyObject,
                  {id(ConstantInt::getBool(Comparison.getType(), Relation == CmpInst::FCMP_TRUE))});
  if (Relation != CmpInst::FCMP_ORD && Relation != CmpInst::FCMP_UNO)
    return define(Comparison, comparisonOpcode(Relation), Sides);
  // Shaders have no OpOrdered or OpUnordered.
  Words AreNan{Module.compute(Op::OpIsNan, Bool, {Sides[0]}),
               Module.compute(Op::OpIsNan, Bool, {Sides[1]})};
  if (Relation == CmpInst::FCMP_UNO)
    return define(Comparison, Op::OpLogicalOr, AreNan);
  define(Comparison, Op::OpLogicalNot, {Module.compute(Op::OpLogicalOr, Bool, AreNan)});
}

void FunctionPrinter::printIntrinsic(const IntrinsicInst &Call) {
  Id Type = typeOf(&Call);
  Id First = id(Call.getArgOperand(0));
  switch (Intrinsic::ID Which = Call.getIntrinsicID()) {
  case Intrinsic::ctpop: return define(Call, Op::OpBitCount, {First});
  case Intrinsic::bitreverse: return define(Call, Op::OpBitReverse, {First});
  // Both searches give -1 for zero.
  case Intrinsic::ctlz:
    return define(Call, Op::OpISub,
                  {Module.number(31), Module.computeExtended(GLSLstd450FindUMsb, Type, {First})});
  case Intrinsic::cttz: {
    Words Operands{Module.computeExtended(GLSLstd450FindILsb, Type, {First}), Module.number(32)};
    Module.computeExtended(GLSLstd450UMin, Type, Operands, id(&Call));
    return;
  }
  case Intrinsic::minnum:
    // NVIDIA folds this into the instruction before it, but not the NMax and NMin that define it.
    if (Value *Clamped = nullptr;
        match(&Call, m_FMin(m_FMax(m_Value(Clamped), m_PosZeroFP()), m_FPOne()))) {
      Words Operands{id(Clamped), id(ConstantFP::getZero(Call.getType())),
                     id(Call.getArgOperand(1))};
      Module.computeExtended(GLSLstd450NClamp, Type, Operands, id(&Call));
      return;
    }
    [[fallthrough]];
  default:
    Words Operands = ids({Call.arg_begin(), Which == Intrinsic::abs ? 1 : Call.arg_size()});
    Module.computeExtended(extendedInstruction(Which), Type, Operands, id(&Call));
  }
}

void FunctionPrinter::printDot(const CallInst &Call) {
  Module.require(spv::Capability::DotProduct, "shaderIntegerDotProduct",
                 "SPV_KHR_integer_dot_product", 0x10600);
  Module.require(spv::Capability::DotProductInput4x8BitPacked);
  bool LeftIsSigned = constantOperand<bool>(Call, 2);
  bool RightIsSigned = constantOperand<bool>(Call, 3);
  Op Opcode = LeftIsSigned ? Op::OpSDot : Op::OpUDot;
  unsigned First = !LeftIsSigned && RightIsSigned ? 1 : 0;
  define(Call, LeftIsSigned == RightIsSigned ? Opcode : Op::OpSUDot,
         {id(Call.getArgOperand(First)), id(Call.getArgOperand(1 - First)),
          spv::PackedVectorFormat::PackedVectorFormat4x8Bit});
}

void FunctionPrinter::printBuiltin(CallInst &Call) {
  switch (builtinOf(&Call)) {
  case Builtin::SelectionMerge:
  case Builtin::SwitchMerge:
  case Builtin::LoopMerge:
  case Builtin::SpecConstant: return;
  case Builtin::Parameter:
    Storage.loadParameter(constantOperand<unsigned>(Call, 0), id(&Call));
    return;
  case Builtin::Input:
    Storage.loadInput(constantOperand<codes::id_kind>(Call, 0), constantOperand<unsigned>(Call, 1),
                      id(&Call));
    return;
  case Builtin::Rsqrt: {
    Words Operand{id(Call.getArgOperand(0))};
    Id Type = typeOf(&Call);
    Module.computeExtended(GLSLstd450InverseSqrt, Type, Operand, id(&Call));
    return;
  }
  case Builtin::PackHalf: {
    Value *Real = Call.getArgOperand(0);
    Words Lanes{id(Real), id(ConstantFP::getZero(Real->getType()))};
    Words Pair{Module.compute(Op::OpCompositeConstruct,
                              Module.type(FixedVectorType::get(Real->getType(), 2)), Lanes)};
    Module.computeExtended(GLSLstd450PackHalf2x16, Module.wordType(), Pair, id(&Call));
    return;
  }
  case Builtin::MultiplyHigh: {
    Id Pair = Module.type(Op::OpTypeStruct, {Module.wordType(), Module.wordType()});
    return define(Call, Op::OpCompositeExtract,
                  {Module.compute(Op::OpUMulExtended, Pair, ids({Call.arg_begin(), 2})), 1});
  }
  case Builtin::BufferLength:
    return define(Call, Op::OpArrayLength,
                  {Storage.variableOf(*cast<GetElementPtrInst>(Call.getOperand(0))), 0});
  case Builtin::Dot4: return printDot(Call);
  case Builtin::UniformWord: {
    Words Operands = ids({Call.arg_begin(), Call.arg_end()});
    return Bound.printUniformWord(Call, Operands, id(&Call));
  }
  case Builtin::ImageLoad:
  case Builtin::ImageStore:
  case Builtin::ImageFetch:
  case Builtin::ImageSample:
  case Builtin::ImageGather: {
    Words Operands = ids({Call.arg_begin(), Call.arg_end()});
    return Bound.printImageOperation(Call, Operands, id(&Call));
  }
  case Builtin::Barrier:
  case Builtin::SubgroupBarrier:
  case Builtin::Fence: return printBarrier(Call);
  case Builtin::Atomic: return printAtomic(Call);
  case Builtin::Scan:
  case Builtin::Shuffle:
  case Builtin::Vote:
  case Builtin::Ballot: return printSubgroupOperation(Call);
  default: return printMatrixOperation(Call);
  }
}

} // namespace vkkc
