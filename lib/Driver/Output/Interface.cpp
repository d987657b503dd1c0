// A kernel's interface is a list of named facts, so that a difference can be told in words.

#include "Output/Interface.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

using namespace llvm;

namespace vkkc {
namespace {

/// What each fact is about, and its value. A list of names comes before the facts about them.
using Facts = std::vector<std::pair<std::string, std::string>>;

template <class Items> std::string namesOf(const Items &List) {
  return "(" + join(map_range(List, [](const auto &Item) { return Item.Name; }), ", ") + ")";
}

/// A struct's own name is left out: no host depends on it.
void addType(Facts &Into, const std::string &Path, const DataType &Type) {
  Into.emplace_back("the type of '" + Path + "'", typeName(Type.Is));
  Into.emplace_back("the size and alignment of '" + Path + "'",
                    formatv("{0} and {1}", Type.Size, Type.Alignment));
  if (Type.Is == DataType::Kind::Array) {
    Into.emplace_back("the length of '" + Path + "'", utostr(Type.Count));
    addType(Into, Path + "[]", Type.Fields[0].Type);
  } else if (Type.Is == DataType::Kind::Struct) {
    Into.emplace_back("the fields of '" + Path + "'", namesOf(Type.Fields));
    for (const Field &Member : Type.Fields) {
      std::string Place = "byte " + utostr(Member.Offset);
      if (Member.BitWidth != 0)
        Place += formatv(", {0} bits from bit {1}", Member.BitWidth, Member.BitOffset);
      Into.emplace_back("the place of '" + Path + "." + Member.Name + "'", Place);
      addType(Into, Path + "." + Member.Name, Member.Type);
    }
  }
}

std::string passing(const Argument &Parameter) {
  if (Parameter.Is == Argument::Kind::Value)
    return formatv("a value at {0} offset {1}",
                   Parameter.At.In == Location::Space::Push ? "push" : "spill",
                   Parameter.At.Offset);
  if (Parameter.Is == Argument::Kind::Spec)
    return "spec " + utostr(Parameter.SpecId);
  if (Parameter.Is == Argument::Kind::SharedView)
    return "a shared_view";
  if (isResource(Parameter)) {
    Binding At = Parameter.BoundAt.value_or(Binding());
    return formatv("{0}, at set {1} binding {2}",
                   isImage(Parameter)    ? describeImage(Parameter)
                   : isBuffer(Parameter) ? "a uniform buffer"
                                         : "a sampler",
                   At.Set, At.Index);
  }
  std::string Text = formatv("a {0}{1} {2} of rank {3}, {4}", Parameter.Restrict ? "restrict " : "",
                             Parameter.ReadOnly ? "read-only" : "writable",
                             Parameter.Is == Argument::Kind::View ? "view" : "pointer",
                             Parameter.Rank, layoutName(Parameter.Layout));
  if (Parameter.BoundAt)
    Text += formatv(", at set {0} binding {1}", Parameter.BoundAt->Set, Parameter.BoundAt->Index);
  return Text;
}

Facts interfaceOf(const Kernel &Entry) {
  const auto &Fixed = Entry.FixedWorkgroupSize;
  Facts All = {
      {"the kind", Entry.Is == Kernel::Kind::Array ? "array" : "invocation"},
      {"the workgroup size",
       Fixed ? formatv("{0}x{1}x{2}", (*Fixed)[0], (*Fixed)[1], (*Fixed)[2]).str() : "any"},
      {"the subgroup size", Entry.SubgroupSize ? utostr(*Entry.SubgroupSize) : "any"},
      {"the range", Entry.Cooperates ? "whole workgroups" : "any"},
      {"the width of 64-bit arguments", Entry.NarrowIntegers ? "32 bits" : "64 bits"},
      {"the arguments", namesOf(Entry.Arguments)}};
  for (const Argument &Parameter : Entry.Arguments) {
    All.emplace_back("'" + Parameter.Name + "'", passing(Parameter));
    addType(All, Parameter.Name, Parameter.Type);
  }
  return All;
}

Error compare(const Kernel &Old, const Manifest &New) {
  auto Now = find_if(New.Kernels, [&](const Kernel &Entry) { return Entry.Name == Old.Name; });
  if (Now == New.Kernels.end())
    return createStringError("kernel '" + Old.Name + "' is gone");
  Facts Before = interfaceOf(Old);
  Facts After = interfaceOf(*Now);
  // Up to the first difference, both lists are about the same things.
  for (const auto &[Was, Is] : zip(Before, After))
    if (Was != Is)
      return createStringError("kernel '" + Old.Name + "' changed " + Was.first + " from " +
                               Was.second + " to " + Is.second);
  return Error::success();
}

} // namespace

Error checkInterface(const Manifest &Old, const Manifest &New) {
  Error All = Error::success();
  for (const Kernel &Entry : Old.Kernels)
    All = joinErrors(std::move(All), compare(Entry, New));
  return All;
}

} // namespace vkkc
