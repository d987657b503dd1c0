#include "Parameters.h"

#include "Errors.h"

using namespace clang;

namespace vkkc {
namespace {

/// The path of fields to the first pointer in Type, if there is one.
std::optional<std::string> findAddress(const DataType &Type) {
  if (Type.Is == DataType::Kind::Address)
    return "";
  for (const Field &Member : Type.Fields)
    if (std::optional<std::string> Path = findAddress(Member.Type))
      return (Member.Name.empty() ? "" : "in field '" + Member.Name + "', ") + *Path;
  return std::nullopt;
}

} // namespace

std::string qualifiedName(const NamedDecl &Named) {
  PrintingPolicy Policy = Named.getASTContext().getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  Policy.AnonymousTagLocations = false;
  std::string Name;
  llvm::raw_string_ostream Out(Name);
  Named.getNameForDiagnostic(Out, Policy, true);
  return Name;
}

std::string parameterName(const ParmVarDecl &Parameter) {
  return Parameter.getName().empty() ? "arg" + std::to_string(Parameter.getFunctionScopeIndex())
                                     : Parameter.getName().str();
}

void refuseParameter(const ParmVarDecl &Parameter, const Twine &Reason) {
  reportError(Parameter.getASTContext().getDiagnostics(), Parameter.getLocation(),
              "unsupported type for kernel parameter '" + parameterName(Parameter) +
                  "': " + Reason);
}

void refusePointersIn(const DataType &Type, const ParmVarDecl &Parameter) {
  if (std::optional<std::string> Path = findAddress(Type))
    refuseParameter(Parameter,
                    *Path + "a pointer in memory means nothing on the device; pass each array as a "
                            "parameter of its own, or use --addressing=physical");
}

void assignFreeBindings(Kernel &Description, bool IsPhysical) {
  auto IsBound = [&](const Argument &Each) {
    return isResource(Each) || (isBuffer(Each) && !IsPhysical);
  };
  for (Argument &Described : Description.Arguments)
    if (!IsBound(Described))
      Described.BoundAt.reset();
  for (Argument &Described : Description.Arguments)
    if (!Described.BoundAt && IsBound(Described))
      Described.BoundAt = firstFreeBinding(Description);
}

} // namespace vkkc
