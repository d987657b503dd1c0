#include "Vulkan/FunctionPrinter.h"
#include "vkkc/IR/MatrixTypes.h"
#include "vkkc/Target/Features.h"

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

void requireFloatControls(ModuleBuilder &Module, Function &Entry, FloatControls Required) {
  auto Require = [&](spv::Capability Needed, spv::ExecutionMode Mode, const std::string &Feature) {
    for (unsigned Bits : computedFloatWidths(Entry)) {
      Module.require(Needed, Feature + std::to_string(Bits), "SPV_KHR_float_controls", 0x10400);
      Module.add(ModuleBuilder::Modes, Op::OpExecutionMode, {Module.entryPoint(), Mode, Bits});
    }
  };
  if (Required >= FloatControls::SpecialValues)
    Require(spv::Capability::SignedZeroInfNanPreserve, spv::ExecutionMode::SignedZeroInfNanPreserve,
            SpecialValuesFeature);
  if (Required >= FloatControls::Subnormals)
    Require(spv::Capability::DenormPreserve, spv::ExecutionMode::DenormPreserve, SubnormalsFeature);
}

/// Devices have these modes in any combination, so the host adds them and they make no variants.
std::vector<std::string> optionalFeatures(const ModuleBuilder &Module, Function &Entry,
                                          bool KeepsSpecialValues) {
  std::vector<std::string> Features;
  std::vector<unsigned> Widths = Module.floatWidths();
  if (KeepsSpecialValues && !Widths.empty())
    Features.emplace_back("shaderFloatControls2");
  // Without it, invocations are sure to meet again only where the whole workgroup does.
  if (any_of(instructions(Entry), [](const Instruction &I) {
        return isCollective(I) && builtinOf(&I) != Builtin::Barrier;
      }))
    Features.emplace_back("shaderMaximalReconvergence");
  for (unsigned Bits : Widths) {
    Features.push_back("shaderRoundingModeRTEFloat" + std::to_string(Bits));
    // Even a select may lose an infinity or the sign of a zero.
    if (KeepsSpecialValues)
      Features.push_back(SpecialValuesFeature + std::to_string(Bits));
  }
  if (KeepsSpecialValues)
    for (unsigned Bits : computedFloatWidths(Entry))
      Features.push_back(SubnormalsFeature + std::to_string(Bits));
  return Features;
}

} // namespace

Expected<PrintedModule> printForVulkan(Function &Entry, const PrintRequest &Request) {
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
  if (Request.UsesMemoryModel)
    Module.useVulkanMemoryModel();
  Module.name(Module.entryPoint(), Request.Form.EntryPoint);
  declareWorkgroupSize(Module, Request.Description);
  FunctionPrinter Printer(Module, Entry, Request, *Matrices);
  Printer.print();
  requireFloatControls(Module, Entry, Request.Plan.Requires);

  PrintedModule Printed = Module.assemble(Request.Form.EntryPoint);
  Printed.HarmfulOverlaps = Printer.harmfulOverlaps();
  Printed.BypassesCache = Printer.hasCoherentAccess() && !Module.hasVulkanMemoryModel();
  for (std::string &Feature : optionalFeatures(Module, Entry, Request.Plan.KeepsSpecialValues))
    if (!Printed.Features.contains(Feature))
      Printed.OptionalFeatures.push_back(std::move(Feature));
  return Printed;
}

} // namespace vkkc
