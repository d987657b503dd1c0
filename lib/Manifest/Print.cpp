// Writes a manifest as JSON.
#include "Json.h"
#include "SharedExpressions.h"
#include "Spellings.h"

#include <algorithm>

namespace vkkc {
namespace {

/// A kernel's expressions are shared if they would be larger or deeper than this in full.
constexpr std::size_t MaxBytesInFull = 4 << 20;
constexpr std::size_t MaxDepthInFull = MaxManifestNesting - 9;

Json toJson(const std::string &Text) { return Text; }
Json toJson(const Expression &Tree, ExpressionWriter &Writer) { return Writer.write(Tree); }
Json toJson(DataType::Kind Is) { return typeName(Is); }
Json toJson(const Field &Member);
Json toJson(const Argument &Parameter);
Json toJson(const HiddenValue &Hidden, ExpressionWriter &Writer);
Json toJson(const HiddenSpecConstant &Constant, ExpressionWriter &Writer);
Json toJson(const Precondition &Condition, ExpressionWriter &Writer);
Json toJson(const MatrixShape &Shape);
Json toJson(const MatrixType &Matrix);
Json toJson(const ModuleEdit &Edit);
Json toJson(const Variant &Way, ExpressionWriter &Writer);
Json toJson(const LoopVariable &Variable, ExpressionWriter &Writer);
Json toJson(const Step &Each, ExpressionWriter &Writer);
Json toJson(const Fault &Entry);
Json toJson(const Print &Entry);
Json toJson(const StoredAddress &Address);
Json toJson(const DeviceVariable &Variable);

template <class Range, class... Writers> Json listOf(const Range &Items, Writers &...Writer) {
  Json List = Json::array();
  for (const auto &Item : Items)
    List.push_back(toJson(Item, Writer...));
  return List;
}

template <class Enum> Json spell(std::span<const std::string_view> Spellings, Enum Which) {
  return Spellings[static_cast<std::size_t>(Which)];
}

Json toJson(const DataType &Type) {
  Json Out = {{"kind", typeName(Type.Is)}, {"size", Type.Size}, {"alignment", Type.Alignment}};
  if (Type.Is == DataType::Kind::Array) {
    Out["count"] = Type.Count;
    Out["element"] = toJson(Type.Fields.at(0).Type);
  } else if (Type.Is == DataType::Kind::Struct) {
    Out["name"] = Type.Name;
    Out["fields"] = listOf(Type.Fields);
  }
  return Out;
}

Json toJson(const Field &Member) {
  Json Out = {{"name", Member.Name}, {"offset", Member.Offset}, {"type", toJson(Member.Type)}};
  if (Member.BitWidth != 0) {
    Out["bit_offset"] = Member.BitOffset;
    Out["bit_width"] = Member.BitWidth;
  }
  return Out;
}

Json toJson(const Binding &Slot) { return {{"set", Slot.Set}, {"binding", Slot.Index}}; }
Json toJson(const Blob &File) { return {{"file", File.File}, {"hash", File.Hash}}; }
Json toJson(const Location &At) {
  return {{"space", spell(SpaceSpellings, At.In)}, {"offset", At.Offset}};
}

Json toJson(const Argument &Parameter) {
  Json Out = {{"name", Parameter.Name},
              {"kind", spell(ArgumentSpellings, Parameter.Is)},
              {"type", toJson(Parameter.Type)}};
  if (isResource(Parameter)) {
    if (isImage(Parameter)) {
      Out["rank"] = Parameter.Rank;
      Out["layers"] = spell(LayeringSpellings, Parameter.Layers);
      Out["access"] = spell(AccessSpellings, Parameter.ReadOnly);
    }
    if (Parameter.ObjectAt)
      Out["object_at"] = toJson(*Parameter.ObjectAt);
    if (!Parameter.Texture.empty())
      Out["texture"] = Parameter.Texture;
    Out.update(toJson(Parameter.BoundAt.value_or(Binding())));
  } else if (isBuffer(Parameter)) {
    Out["rank"] = Parameter.Rank;
    Out["layout"] = layoutName(Parameter.Layout);
    Out["access"] = spell(AccessSpellings, Parameter.ReadOnly);
    Out["restrict"] = Parameter.Restrict;
    if (Parameter.BoundAt)
      Out.update(toJson(*Parameter.BoundAt));
    if (!Parameter.Variable.empty())
      Out["variable"] = Parameter.Variable;
  } else if (Parameter.Is == Argument::Kind::Value) {
    Out["at"] = toJson(Parameter.At);
  } else if (Parameter.Is == Argument::Kind::Spec) {
    Out["spec_id"] = Parameter.SpecId;
  }
  return Out;
}

Json toJson(const HiddenValue &Hidden, ExpressionWriter &Writer) {
  return {{"value", Writer.write(Hidden.Value)}, {"at", toJson(Hidden.At)}};
}
Json toJson(const HiddenSpecConstant &Constant, ExpressionWriter &Writer) {
  return {{"value", Writer.write(Constant.Value)}, {"spec_id", Constant.SpecId}};
}
Json toJson(const Precondition &Condition, ExpressionWriter &Writer) {
  Json Out = {{"holds", Writer.write(Condition.Holds)}, {"message", Condition.Message}};
  if (!Condition.Details.empty())
    Out["details"] = listOf(Condition.Details, Writer);
  return Out;
}
Json toJson(const MatrixShape &Shape) {
  Json Out = {{"m", Shape.M},         {"n", Shape.N},
              {"k", Shape.K},         {"a", toJson(Shape.A)},
              {"b", toJson(Shape.B)}, {"accumulator", toJson(Shape.Accumulator)}};
  if (Shape.Invocations != 0)
    Out["invocations"] = Shape.Invocations;
  return Out;
}

Json toJson(const MatrixType &Matrix) {
  Json Out = {{"rows", Matrix.Rows},
              {"columns", Matrix.Columns},
              {"element", toJson(Matrix.Element)},
              {"use", roleName(Matrix.Use)}};
  if (Matrix.Invocations != 0)
    Out["invocations"] = Matrix.Invocations;
  return Out;
}

Json toJson(const ModuleEdit &Edit) { return Json::array({Edit.At, Edit.Removed, Edit.Inserted}); }

Json toJson(const Variant &Way, ExpressionWriter &Writer) {
  Json Out = {{"target", targetName(Way.For)},
              {"module", toJson(Way.Module)},
              {"entry_point", Way.EntryPoint},
              {"features", listOf(Way.Features)}};
  if (!Way.OptionalFeatures.empty())
    Out["optional_features"] = listOf(Way.OptionalFeatures);
  if (!Way.Matrices.empty())
    Out["matrices"] = listOf(Way.Matrices);
  if (!Way.MatrixTypes.empty())
    Out["matrix_types"] = listOf(Way.MatrixTypes);
  if (Way.When)
    Out["when"] = Writer.write(*Way.When);
  if (Way.Patch)
    Out["patch"] = {{"when", Writer.write(Way.Patch->When)},
                    {"edits", listOf(Way.Patch->Edits)},
                    {"hash", Way.Patch->Hash}};
  if (!Way.BuildOptions.empty())
    Out["build_options"] = Way.BuildOptions;
  if (Way.SubgroupSize)
    Out["subgroup_size"] = *Way.SubgroupSize;
  if (Way.InvocationScratchBytes != 0)
    Out["invocation_scratch_bytes"] = Way.InvocationScratchBytes;
  Out["workgroup_size"] = listOf(Way.WorkgroupSize, Writer);
  Out["groups"] = listOf(Way.Groups, Writer);
  Out["shared_bytes"] = Writer.write(Way.SharedBytes);
  Out["push_bytes"] = Way.PushBytes;
  Out["spill_bytes"] = Way.SpillBytes;
  Out["hidden"] = listOf(Way.Hidden, Writer);
  Out["spec_constants"] = listOf(Way.SpecConstants, Writer);
  if (Way.Constants)
    Out["constants"] = toJson(*Way.Constants);
  return Out;
}

Json toJson(const LoopVariable &Variable, ExpressionWriter &Writer) {
  return {{"number", Variable.Number},
          {"first", Writer.write(Variable.First)},
          {"next", Writer.write(Variable.Next)}};
}

Json toJson(const StepLoop &Loop, ExpressionWriter &Writer) {
  Json Out = {{"variables", listOf(Loop.Variables, Writer)},
              {"steps", listOf(Loop.Steps, Writer)},
              {"again", Writer.write(Loop.Again)}};
  if (Loop.RunningAt)
    Out["running_at"] = *Loop.RunningAt;
  return Out;
}

Json toJson(const Step &Each, ExpressionWriter &Writer) {
  Json Out = Json::object();
  if (Each.When)
    Out["when"] = Writer.write(*Each.When);
  if (Each.Loop) {
    Out["loop"] = toJson(*Each.Loop, Writer);
  } else if (Each.Check) {
    Out["check"] = toJson(*Each.Check, Writer);
  } else {
    if (Each.ScratchBytes)
      Out["scratch_bytes"] = Writer.write(*Each.ScratchBytes);
    Out["writes"] = listOf(Each.Writes);
    Out["variants"] = listOf(Each.Variants, Writer);
  }
  return Out;
}

Json toJson(const Fault &Entry) {
  return {{"message", Entry.Message},
          {"file", Entry.File},
          {"line", Entry.Line},
          {"details", listOf(Entry.Details)}};
}

Json toJson(const Print &Entry) {
  return {{"format", Entry.Format},
          {"values", listOf(Entry.Values)},
          {"strings", listOf(Entry.Strings)}};
}

Json toJson(const Kernel &Entry, ExpressionWriter &Writer) {
  Json Out = {{"name", Entry.Name},
              {"kind", spell(KernelSpellings, Entry.Is)},
              {"arguments", listOf(Entry.Arguments)}};
  if (Entry.FixedWorkgroupSize)
    Out["fixed_workgroup_size"] = *Entry.FixedWorkgroupSize;
  if (Entry.SubgroupSize)
    Out["subgroup_size"] = *Entry.SubgroupSize;
  Out["cooperates"] = Entry.Cooperates;
  Out["narrow_integers"] = Entry.NarrowIntegers;
  Out["preconditions"] = listOf(Entry.Preconditions, Writer);
  if (Entry.ServiceBuffer)
    Out["service_buffer"] = toJson(*Entry.ServiceBuffer);
  if (Entry.Scratch) {
    Out["scratch"] = {{"bytes", Writer.write(Entry.Scratch->Bytes)}};
    Out["scratch"].update(toJson(Entry.Scratch->BoundAt));
  }
  Out["steps"] = listOf(Entry.Steps, Writer);
  Out["faults"] = listOf(Entry.Faults);
  Out["prints"] = listOf(Entry.Prints);
  if (!Writer.table().empty())
    Out["expressions"] = Writer.table();
  return Out;
}

Json toJson(const StoredAddress &Address) {
  return {{"at", Address.At}, {"target", Address.Target}, {"offset", Address.Offset}};
}

Json toJson(const DeviceVariable &Variable) {
  Json Out = {{"name", Variable.Name},
              {"type", toJson(Variable.Type)},
              {"shape", Variable.Shape},
              {"pinned", Variable.Pinned}};
  if (Variable.Initial)
    Out["initial"] = toJson(*Variable.Initial);
  Out["addresses"] = listOf(Variable.Addresses);
  return Out;
}

bool takesVersion2(const Kernel &Entry) {
  if (std::ranges::any_of(Entry.Arguments, isResource))
    return true;
  auto RequiresSize = [](const Variant &Way) { return Way.SubgroupSize.has_value(); };
  return std::ranges::any_of(Entry.Steps, [&](const Step &Each) {
    return Each.Loop || Each.Check || Each.ScratchBytes ||
           std::ranges::any_of(Each.Variants, RequiresSize);
  });
}

bool fitInFull(const std::vector<ExpressionWriter> &Writers) {
  std::size_t Total = 0;
  for (const ExpressionWriter &Writer : Writers) {
    if (Writer.bytesInFull() > MaxBytesInFull || Writer.depthInFull() > MaxDepthInFull)
      return false;
    Total += Writer.bytesInFull();
  }
  return Total <= MaxManifestBytes / 4 * 3;
}

/// An expression or a list of names. These are most of a manifest, so they get no spaces.
bool isPlainList(const Json &Value) {
  return Value.is_array() && std::ranges::none_of(Value, &Json::is_object);
}

bool isSmallRecord(const Json &Value) {
  return Value.contains("value") ||
         (Value.size() <= 3 && std::ranges::all_of(Value, &Json::is_primitive));
}

void write(const Json &Value, std::size_t Depth, std::string &Out) {
  if (Value.is_primitive() || isPlainList(Value)) {
    Out += compactJson(Value);
    return;
  }
  bool OneLine = isSmallRecord(Value);
  Out += Value.is_array() ? '[' : '{';
  for (auto Item = Value.begin(); Item != Value.end(); ++Item) {
    if (Item != Value.begin())
      Out += OneLine ? ", " : ",";
    if (!OneLine)
      Out.append("\n").append(Depth + 1, '\t');
    if (Value.is_object())
      Out += '"' + Item.key() + "\": ";
    write(*Item, Depth + 1, Out);
  }
  if (!OneLine)
    Out.append("\n").append(Depth, '\t');
  Out += Value.is_array() ? ']' : '}';
}

} // namespace

std::string_view targetName(Target Which) {
  return TargetSpellings[static_cast<std::size_t>(Which)];
}
std::string_view typeName(DataType::Kind Which) {
  return TypeSpellings[static_cast<std::size_t>(Which)];
}
std::string_view roleName(MatrixType::Role Which) {
  return RoleSpellings[static_cast<std::size_t>(Which)];
}

std::string_view layoutName(Argument::Order Which) {
  return OrderSpellings[static_cast<std::size_t>(Which)];
}

std::string describeType(const DataType &Type) {
  std::string Counts;
  const DataType *Element = &Type;
  for (; Element->Is == DataType::Kind::Array; Element = &Element->Fields.at(0).Type)
    Counts += "[" + std::to_string(Element->Count) + "]";
  return (Element->Name.empty() ? std::string(typeName(Element->Is)) : Element->Name) + Counts;
}

std::string describeImage(const Argument &Image) {
  bool IsTexture = Image.Is == Argument::Kind::Texture;
  if (Image.Layers == Argument::Layering::Cube)
    return "texture_cube<" + describeType(Image.Type) + ">";
  return std::string(IsTexture ? "texture" : "image") +
         (Image.Layers == Argument::Layering::Array ? "_array<" : "<") +
         (Image.ReadOnly && !IsTexture ? "const " : "") + describeType(Image.Type) + ", " +
         std::to_string(Image.Rank) + ">";
}

std::string printManifest(const Manifest &Contents) {
  std::vector<ExpressionWriter> Writers(Contents.Kernels.begin(), Contents.Kernels.end());
  // A host refuses a newer version than its own, so only what it would misread may raise this.
  bool HasVariables = !Contents.Variables.empty();
  unsigned Version = HasVariables || std::ranges::any_of(Contents.Kernels, takesVersion2) ? 2 : 1;
  bool Shares = Contents.SharesExpressions || Version == 2 || !fitInFull(Writers);
  Json Kernels = Json::array();
  for (std::size_t I = 0; I < Writers.size(); ++I) {
    if (Shares)
      Writers[I].share();
    if (!Writers[I].table().empty())
      Version = 2;
    Kernels.push_back(toJson(Contents.Kernels[I], Writers[I]));
  }
  Json Whole = {{"format_version", Version}, {"kernels", Kernels}};
  if (HasVariables)
    Whole["variables"] = listOf(Contents.Variables);
  std::string Out;
  write(Whole, 0, Out);
  return Out + "\n";
}

} // namespace vkkc
