#include "DeviceVariables.h"

#include "DataTypes.h"
#include "Errors.h"
#include "Parameters.h"
#include "vkkc/IR/ConstantBytes.h"
#include "vkkc/IR/Memory.h"
#include "vkkc/IR/Rewriting.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Transforms/Utils/GlobalStatus.h>

namespace vkkc {
namespace {

using llvm::Constant;
using llvm::dyn_cast;
using llvm::GlobalValue;
using llvm::GlobalVariable;
using llvm::isa;

bool refersTo(const Constant *Held, llvm::function_ref<bool(const GlobalValue &)> Matches) {
  if (const auto *Global = dyn_cast<GlobalValue>(Held))
    return Matches(*Global);
  return llvm::any_of(Held->operands(), [&](const llvm::Use &Part) {
    return refersTo(llvm::cast<Constant>(Part), Matches);
  });
}

/// Decides which globals the host keeps, and works out their first contents.
class VariableFinder {
public:
  VariableFinder(llvm::Module &M, Statics Policy)
      : M(M), Layout(M.getDataLayout()), Policy(Policy) {}

  std::vector<SourceVariable> run() {
    for (GlobalVariable &Global : M.globals())
      if (noteOn(Global) || (Policy == Statics::AreVariables && isStaticOfFunction(Global)))
        consider(Global);
    addTablesOfAddresses();
    // An initializer may lead to more of them.
    for (size_t Index = 0; Index < Notes.size(); ++Index)
      describe(*(Notes.begin() + ptrdiff_t(Index))->first);
    for (GlobalVariable *Global : make_first_range(Notes)) {
      Global->setInitializer(nullptr);
      Global->setLinkage(GlobalValue::ExternalLinkage);
      Global->setComdat(nullptr);
    }
    return std::move(Described);
  }

  llvm::MapVector<GlobalVariable *, VariableNote> Notes;

private:
  static bool isStaticOfFunction(const GlobalVariable &Global) {
    return Global.getName().starts_with("_ZZ") && Global.hasInitializer() && !Global.isConstant() &&
           !isSharedArray(&Global);
  }

  void consider(GlobalVariable &Global) {
    if (!refersTo(Global.getInitializer(), llvm::IsaPred<llvm::Function>)) {
      add(Global);
      return;
    }
    // A function has no address, so a table of them can only be resolved in the module.
    Global.setExternallyInitialized(false);
    Global.removeDeadConstantUsers();
    if (llvm::GlobalStatus Uses; !llvm::GlobalStatus::analyzeGlobal(&Global, Uses) &&
                                 Uses.StoredType == llvm::GlobalStatus::NotStored)
      Global.setConstant(true);
  }

  const VariableNote &add(GlobalVariable &Global) {
    if (Notes.contains(&Global))
      return Notes[&Global];
    VariableNote AsBytes{"", byteType(), {int64_t(Layout.getTypeAllocSize(Global.getValueType()))}};
    VariableNote Note = noteOn(Global).value_or(AsBytes);
    // Linked sources may each have a static variable of one name.
    if (Note.Name.empty() || !Names.insert(Note.Name).second)
      Note.Name = Global.getName();
    return Notes[&Global] = Note;
  }

  /// The address of a variable is known only when the program runs.
  void addTablesOfAddresses() {
    auto IsVariable = [&](const GlobalValue &Target) {
      return Notes.contains(const_cast<GlobalVariable *>(dyn_cast<GlobalVariable>(&Target)));
    };
    for (size_t Before = 0; Before != Notes.size();) {
      Before = Notes.size();
      for (GlobalVariable &Table : M.globals())
        if (Table.isConstant() && Table.hasInitializer() &&
            refersTo(Table.getInitializer(), IsVariable))
          add(Table);
    }
  }

  void describe(GlobalVariable &Global) {
    VariableNote Note = Notes[&Global];
    SourceVariable &Result = Described.emplace_back();
    Result.Description = {Note.Name, Note.Type, Note.Shape, Note.IsManaged, std::nullopt, {}};
    Result.IsOneForAllSources = Policy == Statics::AreNotVariables && !Global.hasLocalLinkage();
    if (Global.getInitializer()->isNullValue())
      return;
    Result.InitialBytes.resize(Layout.getTypeAllocSize(Global.getValueType()));
    llvm::MutableArrayRef Bytes(reinterpret_cast<uint8_t *>(Result.InitialBytes.data()),
                                Result.InitialBytes.size());
    for (HeldAddress Each : writeNumbers(Global.getInitializer(), Bytes, Layout)) {
      while (llvm::Instruction::isCast(llvm::Operator::getOpcode(Each.Value)))
        Each.Value = llvm::cast<Constant>(Each.Value->getOperand(0));
      if (Each.Value->getType()->isPointerTy())
        noteAddress(Each, Result);
      else
        writeNumbers(Each.Value, Bytes.drop_front(Each.Offset), Layout);
    }
  }

  void noteAddress(HeldAddress Held, SourceVariable &Into) {
    llvm::APInt Offset(64, 0);
    if (auto *Target = dyn_cast<GlobalVariable>(
            Held.Value->stripAndAccumulateConstantOffsets(Layout, Offset, true));
        Target && Target->hasInitializer())
      Into.Description.Addresses.push_back(
          {int64_t(Held.Offset), add(*Target).Name, Offset.getSExtValue()});
  }

  llvm::Module &M;
  const llvm::DataLayout &Layout;
  Statics Policy;
  std::vector<SourceVariable> Described;
  llvm::StringSet<> Names;
};

} // namespace

VariableNote describeVariable(const clang::VarDecl &Source, clang::Sema &S) {
  VariableNote Note;
  Note.Name = qualifiedName(Source);
  clang::QualType Element = Source.getMostRecentDecl()->getType();
  while (const clang::ConstantArrayType *Array = S.Context.getAsConstantArrayType(Element)) {
    Note.Shape.push_back(Array->getSExtSize());
    Element = Array->getElementType();
  }
  if (llvm::Error Failure = describeType(Element, S.Context, Copies::AnyClass).moveInto(Note.Type))
    reportError(S.Diags, Source.getLocation(),
                "unsupported type for device variable '" + Source.getName() +
                    "': " + toString(std::move(Failure)));
  return Note;
}

llvm::Error addDeviceVariables(TranslationUnit &Unit, const CompileOptions &Options,
                               Statics Policy) {
  VariableFinder Variables(*Unit.IR, Policy);
  Unit.Variables = Variables.run();
  for (const SourceVariable &Each : Unit.Variables)
    if (!Options.PhysicalAddressing && !Each.Description.Addresses.empty())
      return llvm::createStringError("the device variable '" + Each.Description.Name +
                                     "' holds an address, which needs --addressing=physical");
  for (SourceKernel &Each : Unit.Kernels) {
    llvm::SetVector<GlobalValue *> Reached;
    if (Each.Body && !Variables.Notes.empty())
      Reached = globalsReachedFrom(*Each.Body);
    for (const auto &[Global, Variable] : Variables.Notes) {
      if (!Reached.contains(Global))
        continue;
      Argument Storage;
      Storage.Name = Storage.Variable = Variable.Name;
      Storage.Is = Argument::Kind::Pointer;
      Storage.Type = Variable.Type;
      Storage.ReadOnly = Storage.Restrict = Variable.IsReadOnly;
      addArgument(Each.Description, Storage);
      Each.Globals.push_back(Global);
    }
    assignFreeBindings(Each.Description, Options.PhysicalAddressing);
  }
  return llvm::Error::success();
}

} // namespace vkkc
