// A stored Vulkan module suits any overlap of arguments. The host applies a patch where they are
// apart, and adds the float controls that its device has. Only the control that keeps NaN and
// signed zeros is stored, since a host that edits no module gets wrong results without it. Under
// --whole-variants each form is a module of its own.

#include "EmitVariants.h"

#include "Passes.h"
#include "vkkc/IR/HostArithmetic.h"
#include "vkkc/SPIRV/Printer.h"
#include "vkkc/Target/Features.h"

#include <future>

using namespace llvm;

namespace vkkc {
namespace {

/// One variant of the manifest.
struct Printing {
  PrintedModule Module;
  std::optional<Expression> When = std::nullopt;
  /// The faster module that its patch gives, or nothing.
  std::vector<std::uint32_t> ApartWords = {};
};

std::optional<Expression> conjunction(const std::optional<Expression> &First,
                                      const std::optional<Expression> &Second) {
  if (!First || !Second)
    return First ? First : Second;
  return select(*First, *Second, 0);
}

Expression argumentsAreApart(const PrintedModule &Module) {
  return !combineAll(Expression::Op::Or, Module.HarmfulOverlaps);
}

std::span<const std::byte> bytesOf(const std::vector<std::uint32_t> &Words) {
  return std::as_bytes(std::span(Words));
}

Error addVulkanPrintings(const PassContext &Context, FloatControls Required, bool UsesMemoryModel,
                         std::vector<Printing> &Into) {
  VariantPlan Plan = Context.Plan;
  Plan.Requires = Required;
  PrintRequest Request{Context.Description,       Context.Form,         Plan,
                       Context.Options.DebugInfo, Context.UsesAliasIds, UsesMemoryModel};
  Printing ForAny;
  TRY(printForVulkan(*Context.Entry, Request).moveInto(ForAny.Module));
  // A kernel without floats has nothing to require.
  if (!Into.empty() && Into.back().Module.Words == ForAny.Module.Words)
    return Error::success();
  if (!ForAny.Module.HarmfulOverlaps.empty()) {
    Plan.AssumesNoOverlap = true;
    Printing Apart{{}, argumentsAreApart(ForAny.Module)};
    TRY(printForVulkan(*Context.Entry, Request).moveInto(Apart.Module));
    ForAny.Module.BypassesCache = Apart.Module.BypassesCache;
    if (Context.Options.WholeVariants)
      Into.push_back(std::move(Apart));
    else
      ForAny.ApartWords = std::move(Apart.Module.Words);
  }
  Into.push_back(std::move(ForAny));
  return Error::success();
}

SmallVector<FloatControls> storedControls(const PassContext &Context) {
  using enum FloatControls;
  const VariantPlan &Plan = Context.Plan;
  if (!Plan.KeepsSpecialValues)
    return {None};
  if (Context.Options.WholeVariants)
    return {Subnormals, SpecialValues, None};
  if (Plan.BacksUpSubgroupTrees)
    return {None};
  bool MayBeDenied = any_of(Context.Options.Denied, [](const std::string &Feature) {
    return Feature.starts_with(SpecialValuesFeature);
  });
  // A device without the control goes on to the last resort.
  if (Plan.IsLastResort || MayBeDenied)
    return {SpecialValues, None};
  return {SpecialValues};
}

/// The best is first, and the last needs and assumes the least.
Error addPrintings(const PassContext &Context, const Invocation &Job, std::vector<Printing> &Into) {
  if (Context.Form.For != Target::OpenCL) {
    SmallVector<FloatControls> Controls = storedControls(Context);
    for (FloatControls Required : Controls)
      TRY(addVulkanPrintings(Context, Required, false, Into));
    if (!Into.front().Module.BypassesCache || !Context.Options.Optimize ||
        Context.Description.Is == Kernel::Kind::Array || Context.Options.WholeVariants)
      return Error::success();
    std::vector<Printing> Plain = std::exchange(Into, {});
    TRY(addVulkanPrintings(Context, Controls.front(), true, Into));
    append_range(Into, Plain);
    return Error::success();
  }
  PrintRequest Request{Context.Description, Context.Form, Context.Plan, Job.Options.DebugInfo,
                       Context.UsesAliasIds};
  std::vector<PrintedModule> Modules;
  TRY(printForOpenCL(*Context.Entry, Request, Job.Translator).moveInto(Modules));
  for (PrintedModule &Module : Modules)
    Into.push_back({std::move(Module)});
  return Error::success();
}

/// Side by side, as a large module takes seconds.
Error validateAll(ArrayRef<Printing> Printings, Target For) {
  std::vector<std::future<Error>> Results;
  for (const Printing &Each : Printings)
    for (ArrayRef Words : {ArrayRef(Each.Module.Words), ArrayRef(Each.ApartWords)})
      if (!Words.empty())
        Results.push_back(
            std::async(Words.size() > 10'000 ? std::launch::async : std::launch::deferred,
                       [=] { return validate(Words, For); }));
  Error Errors = Error::success();
  for (std::future<Error> &Result : Results)
    Errors = joinErrors(std::move(Errors), Result.get());
  return Errors;
}

Error checkDenied(const PrintedModule &Printed, const CompileOptions &Options) {
  for (const auto &[Feature, Where] : Printed.Features)
    if (Options.Denied.contains(Feature))
      return make_error<SourceError>(
          Where,
          "this needs the device feature " + Feature + ", which --deny forbids" +
              (Feature == "shaderFloat64" ? "; --narrow=f64 computes doubles as floats" : ""));
  return Error::success();
}

std::optional<ModulePatch> patchOf(const Printing &Printed) {
  if (Printed.ApartWords.empty())
    return std::nullopt;
  std::vector<ModuleEdit> Edits = editsBetween(Printed.Module.Words, Printed.ApartWords);
  auto IsTooLong = [](const ModuleEdit &Edit) { return Edit.Inserted.size() > MaxManifestItems; };
  // The module is right without its patch.
  if (Edits.empty() || Edits.size() > MaxManifestItems || any_of(Edits, IsTooLong))
    return std::nullopt;
  return ModulePatch{argumentsAreApart(Printed.Module), std::move(Edits),
                     hashBytes(bytesOf(Printed.ApartWords))};
}

/// All but its module.
Variant describeVariant(const Printing &Printed, const PassContext &Context) {
  const CompileOptions &Options = Context.Options;
  const PrintedModule &Module = Printed.Module;
  Variant Form = Context.Form;
  Form.When = conjunction(conjunction(Form.When, Context.Plan.When), Printed.When);
  Form.Patch = patchOf(Printed);
  if (Form.For == Target::OpenCL)
    Form.BuildOptions = StringRef(std::string(Options.Optimize ? "" : "-cl-opt-disable") +
                                  (Options.DebugInfo ? " -g" : ""))
                            .trim();
  append_range(Form.Features, make_first_range(Module.Features));
  copy_if(Module.OptionalFeatures, std::back_inserter(Form.OptionalFeatures),
          [&](const std::string &Feature) { return !Options.Denied.contains(Feature); });
  append_range(Form.Matrices, Module.Matrices);
  append_range(Form.MatrixTypes, Module.MatrixTypes);
  return Form;
}

} // namespace

Error emitVariants(const PassContext &Context, const Invocation &Job, const std::string &Stem,
                   Bundle &Files, Step &Into) {
  Target For = Context.Form.For;
  auto Earlier = [&] {
    return count_if(Into.Variants, [&](const Variant &Other) { return Other.For == For; });
  };
  if (Job.Stage == Emit::LLVM && Earlier() == 0)
    raw_string_ostream(Files.Listing) << *Context.Entry << '\n';
  PassContext AsPrinted = Context;
  if (Job.HasDefaultTarget)
    AsPrinted.Form.For = Target::Vulkan11;
  std::vector<Printing> Printings;
  TRY(addPrintings(AsPrinted, Job, Printings));
  if (Error Invalid = validateAll(Printings, AsPrinted.Form.For)) {
    if (Job.Stage == Emit::SpirvAssembly)
      outs() << disassemble(Printings.front().Module.Words);
    return Invalid;
  }

  for (const Printing &Printed : Printings) {
    if (Error Denied = checkDenied(Printed.Module, Job.Options)) {
      if (Context.Plan.IsLastResort && &Printed == &Printings.back())
        return Denied;
      consumeError(std::move(Denied));
      continue;
    }
    const std::vector<std::uint32_t> &Words = Printed.Module.Words;
    if (Job.Stage == Emit::SpirvAssembly && Earlier() == 0)
      Files.Listing += disassemble(Printed.ApartWords.empty() ? Words : Printed.ApartWords);
    Variant Form = describeVariant(Printed, Context);
    std::string Name = Stem + "." + std::string(targetName(For)) +
                       (Earlier() ? "." + std::to_string(Earlier()) : "") + ".spv";
    Form.Module = Files.add(Name, {reinterpret_cast<const char *>(Words.data()), 4 * Words.size()});
    Into.Variants.push_back(std::move(Form));
  }
  return Error::success();
}

} // namespace vkkc
