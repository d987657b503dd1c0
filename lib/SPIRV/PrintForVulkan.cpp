#include "FunctionPrinter.h"
#include "vkkc/IR/MatrixTypes.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;
using spv::Op;

namespace vkkc {
namespace {

void declareWorkgroupSize(ModuleBuilder &Module, const Kernel &Description) {
  std::array<uint32_t, 3> Size =
      Description.FixedWorkgroupSize.value_or(std::array<uint32_t, 3>{1, 1, 1});
  Module.add(ModuleBuilder::Modes, Op::OpExecutionMode,
             {Module.entryPoint(), spv::ExecutionMode::LocalSize, Size[0], Size[1], Size[2]});
  if (Description.FixedWorkgroupSize)
    return;
  // This overrides the mode. LocalSizeId would need Vulkan 1.3's maintenance4.
  Words Composite{Module.type(Op::OpTypeVector, {Module.wordType(), 3}), Module.newId()};
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Composite.push_back(Module.specConstant(Axis, 1));
  Module.add(ModuleBuilder::Globals, Op::OpSpecConstantComposite, Composite);
  Module.decorate(Composite[1].Bits, spv::Decoration::BuiltIn, {spv::BuiltIn::WorkgroupSize});
}

/// The widths of the floats that the kernel does more with than move.
std::set<unsigned> computedFloatWidths(Function &Entry) {
  std::set<unsigned> Widths;
  for (Instruction &I : instructions(Entry)) {
    if (!isa<BinaryOperator, UnaryOperator, FCmpInst, CastInst, CallInst>(I) || isa<BitCastInst>(I))
      continue;
    for (Type *Ty : {I.getType(), I.getOperand(0)->getType()})
      if (Ty->isFloatingPointTy())
        Widths.insert(Ty->getScalarSizeInBits());
  }
  return Widths;
}

Error checkWorkgroupMatrices(const MatrixTypeMap &Matrices, Function &Entry,
                             const PrintRequest &Request) {
  for (Instruction &I : instructions(Entry)) {
    if (!isa<CallInst>(I) || !codes::matrix_type::from_code(Matrices.lookup(&I)).of_workgroup)
      continue;
    if (Request.Form.For != Target::Vulkan13)
      return errorAt(I, "a workgroup's matrix needs --target=vulkan1.3; for older targets, put it "
                        "under 'if (vkk::workgroup::has_matrices())'");
    if (!Request.Description.FixedWorkgroupSize)
      return errorAt(I, "a workgroup's matrix needs [[vkk::workgroup_size]] on the kernel");
  }
  return Error::success();
}

/// Balanced, since a manifest limits nesting.
Expression anyOf(ArrayRef<Expression> Conditions) {
  size_t Half = Conditions.size() / 2;
  return Half ? Expression::apply(Expression::Op::Or, {anyOf(Conditions.take_front(Half)),
                                                       anyOf(Conditions.drop_front(Half))})
              : Conditions.front();
}

void addFloatControl(ModuleBuilder &Module, const std::set<unsigned> &Widths,
                     spv::Capability Needed, spv::ExecutionMode Mode, const std::string &Feature) {
  for (unsigned Bits : Widths) {
    Module.require(Needed, Feature + std::to_string(Bits), "SPV_KHR_float_controls", 0x10400);
    Module.add(ModuleBuilder::Modes, Op::OpExecutionMode, {Module.entryPoint(), Mode, Bits});
  }
}

} // namespace

Expected<std::vector<PrintedModule>> printForVulkan(Function &Entry, const PrintRequest &Request) {
  Expected<MatrixTypeMap> Matrices = inferMatrixTypes(Entry);
  if (!Matrices)
    return Matrices.takeError();
  if (Error Unusable = checkWorkgroupMatrices(*Matrices, Entry, Request))
    return Unusable;
  ModuleBuilder Module(Request.Form.For);
  for (Instruction &I : instructions(Entry)) {
    Module.setCause(&I);
    // Cooperative matrices exist only under it.
    if (isMatrixOperation(builtinOf(&I)))
      Module.useVulkanMemoryModel();
  }
  const std::string &Name = Request.Form.EntryPoint;
  Module.name(Module.entryPoint(), Name);
  declareWorkgroupSize(Module, Request.Description);
  FunctionPrinter Printer(Module, Entry, Request, *Matrices);
  Printer.print();

  std::vector<PrintedModule> Printed;
  auto Assemble = [&] {
    Printed.push_back(Module.assemble(Name, false));
    if (ArrayRef<Expression> Overlaps = Printer.harmfulOverlaps(); !Overlaps.empty())
      Printed.emplace_back(Module.assemble(Name, true)).When =
          Expression::apply(Expression::Op::Equal, {anyOf(Overlaps), Expression::constant(0)});
  };
  Assemble();
  if (std::set<unsigned> Widths = computedFloatWidths(Entry);
      Request.KeepsSpecialValues && !Widths.empty()) {
    addFloatControl(Module, Widths, spv::Capability::SignedZeroInfNanPreserve,
                    spv::ExecutionMode::SignedZeroInfNanPreserve,
                    "shaderSignedZeroInfNanPreserveFloat");
    Assemble();
    addFloatControl(Module, Widths, spv::Capability::DenormPreserve,
                    spv::ExecutionMode::DenormPreserve, "shaderDenormPreserveFloat");
    Assemble();
  }
  std::reverse(Printed.begin(), Printed.end());
  return Printed;
}

} // namespace vkkc
