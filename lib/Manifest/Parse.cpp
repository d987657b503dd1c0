// Reads a manifest's JSON. Keys that it does not know are ignored.
#include "Check.h"
#include "Json.h"
#include "Spellings.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace vkkc {
namespace {

template <class Reader> auto readList(const JsonNode &Node, Reader Read) {
  std::vector<std::invoke_result_t<Reader, const JsonNode &>> List;
  for (const JsonNode &Item : Node.items())
    List.push_back(std::invoke(Read, Item));
  return List;
}

template <class Reader> auto readOptional(const JsonNode &Node, const char *Key, Reader Read) {
  std::optional<JsonNode> Found = Node.find(Key);
  return Found ? std::optional(std::invoke(Read, *Found)) : std::nullopt;
}

template <class Reader> auto readAxes(const JsonNode &Node, Reader Read) {
  std::vector<JsonNode> Items = Node.items(3);
  return std::array{std::invoke(Read, Items[0]), std::invoke(Read, Items[1]),
                    std::invoke(Read, Items[2])};
}

DataType::Kind readKind(const JsonNode &Node) { return Node.choice<DataType::Kind>(TypeSpellings); }
DataType readType(const JsonNode &Node);

Field readField(const JsonNode &Node, std::uint32_t StructSize) {
  Field Member{Node["name"].text(), Node["offset"].word(), readType(Node["type"])};
  std::uint64_t Bytes = Member.Type.Size;
  if (std::optional<JsonNode> Width = Node.find("bit_width")) {
    Member.BitWidth = Width->word();
    Member.BitOffset = Node["bit_offset"].word();
    if (!isInteger(Member.Type.Is) || Member.BitOffset > 7 || Member.BitWidth == 0 ||
        Member.BitWidth > 8 * Bytes)
      Node.fail("is not a possible bit-field");
    Bytes = (Member.BitOffset + Member.BitWidth + 7) / 8;
  }
  if (Member.Offset + Bytes > StructSize)
    Node.fail("lies outside its struct");
  return Member;
}

DataType readType(const JsonNode &Node) {
  DataType Type;
  Type.Is = readKind(Node["kind"]);
  Type.Size = Node["size"].word();
  Type.Alignment = Node["alignment"].word();
  if (!std::has_single_bit(Type.Alignment))
    Node["alignment"].fail("expected a power of two");
  if (Type.Is == DataType::Kind::Array) {
    Type.Count = Node["count"].word();
    Type.Fields.push_back({"", 0, readType(Node["element"])});
    if (std::uint64_t{Type.Count} * Type.Fields[0].Type.Size > Type.Size ||
        (Type.Count != 0 && Type.Fields[0].Type.Size == 0))
      Node.fail("its elements do not fit its size");
  } else if (Type.Is == DataType::Kind::Struct) {
    Type.Name = Node["name"].text();
    Type.Fields =
        readList(Node["fields"], [&](const JsonNode &Item) { return readField(Item, Type.Size); });
  } else if (Type.Size != scalarSize(Type.Is)) {
    Node["size"].fail("expected " + std::to_string(scalarSize(Type.Is)));
  }
  return Type;
}

Binding readBinding(const JsonNode &Node) { return {Node["set"].word(), Node["binding"].word()}; }

Location readLocation(const JsonNode &Node) {
  Location At{Node["space"].choice<Location::Space>(SpaceSpellings), Node["offset"].word()};
  if (At.Offset % 4 != 0)
    Node["offset"].fail("expected a multiple of 4");
  return At;
}

Blob readBlob(const JsonNode &Node) {
  Blob File{Node["file"].text(), Node["hash"].text()};
  using namespace std::string_view_literals;
  if (File.File.empty() || File.File == "." || File.File == ".." ||
      File.File.find_first_of("/\\\0"sv) != std::string::npos)
    Node["file"].fail("expected the name of a file in the bundle's own folder");
  return File;
}

DataType readElementType(const JsonNode &Node) {
  DataType Type = readType(Node);
  if (Type.Size == 0 || Type.Size > MaxElementBytes)
    Node.fail("expected a size from 1 to " + std::to_string(MaxElementBytes));
  return Type;
}

std::optional<std::uint32_t> readSubgroupSize(const JsonNode &Node) {
  std::optional<std::uint32_t> Size = readOptional(Node, "subgroup_size", &JsonNode::word);
  if (Size && !std::has_single_bit(*Size))
    Node["subgroup_size"].fail("expected a power of two");
  return Size;
}

void refuseInVersion1(const JsonNode &Node, std::initializer_list<const char *> Keys) {
  for (const char *Key : Keys)
    if (!Node.table() && Node.find(Key))
      Node[Key].fail("takes format_version 2");
}

void readImage(const JsonNode &Node, Argument &Image) {
  Image.Rank = Node["rank"].word();
  Image.Layers = Node["layers"].choice<Argument::Layering>(LayeringSpellings);
  Image.ReadOnly = Node["access"].choice<bool>(AccessSpellings);
  if (Image.Rank < 1 || Image.Rank > (Image.Layers == Argument::Layering::Single ? 3U : 2U))
    Node["rank"].fail("expected 1, 2 or, for an image without layers, 3");
  bool IsTexture = Image.Is == Argument::Kind::Texture;
  if (Image.Layers == Argument::Layering::Cube && (Image.Rank != 2 || !IsTexture))
    Node["layers"].fail("only a texture of rank 2 can be a cube");
  if (IsTexture && !Image.ReadOnly)
    Node["access"].fail("a texture can only be read");
  if (IsTexture && Node.find("object_at"))
    Image.ObjectAt = readLocation(Node["object_at"]);
}

void readResource(const JsonNode &Node, Argument &Parameter) {
  if (!Node.table())
    Node["kind"].fail("takes format_version 2");
  Parameter.BoundAt = readBinding(Node);
  if (isImage(Parameter)) {
    readImage(Node, Parameter);
  } else if (Parameter.Is == Argument::Kind::UniformBuffer) {
    Parameter.Rank = 0;
    Parameter.ReadOnly = Parameter.Restrict = true;
    if (Parameter.Type.Size > MaxUniformBytes)
      Node["type"].fail("a uniform buffer has at most " + std::to_string(MaxUniformBytes) +
                        " bytes");
  } else {
    if (Parameter.Type.Is != DataType::Kind::UInt32)
      Node["type"].fail("a sampler's code is a uint32");
    Parameter.Texture = readOptional(Node, "texture", &JsonNode::text).value_or("");
  }
}

Argument readArgument(const JsonNode &Node) {
  refuseInVersion1(Node, {"variable"});
  Argument Parameter;
  Parameter.Name = Node["name"].text();
  Parameter.Is = Node["kind"].choice<Argument::Kind>(ArgumentSpellings);
  Parameter.Type = readElementType(Node["type"]);
  Parameter.Variable = readOptional(Node, "variable", &JsonNode::text).value_or("");
  if (isResource(Parameter)) {
    readResource(Node, Parameter);
  } else if (isBuffer(Parameter)) {
    Parameter.Rank = Node["rank"].word();
    if (Parameter.Rank > MaxRank ||
        (Parameter.Is == Argument::Kind::Pointer && Parameter.Rank != 1))
      Node["rank"].fail("expected 1 for a pointer, and at most " + std::to_string(MaxRank) +
                        " for a view");
    Parameter.Layout = Node["layout"].choice<Argument::Order>(OrderSpellings);
    Parameter.ReadOnly = Node["access"].choice<bool>(AccessSpellings);
    Parameter.Restrict = Node["restrict"].flag();
    if (Node.find("set") || Node.find("binding"))
      Parameter.BoundAt = readBinding(Node);
  } else if (Parameter.Is == Argument::Kind::Value) {
    Parameter.At = readLocation(Node["at"]);
  } else if (Parameter.Is == Argument::Kind::Spec) {
    Parameter.SpecId = Node["spec_id"].word();
    if (Parameter.Type.Size > 8)
      Node["type"].fail("a specialization constant has at most 8 bytes");
  }
  return Parameter;
}

MatrixShape readMatrix(const JsonNode &Node) {
  MatrixShape Shape{Node["m"].word(),    Node["n"].word(),    Node["k"].word(),
                    readKind(Node["a"]), readKind(Node["b"]), readKind(Node["accumulator"])};
  if (std::optional<JsonNode> Invocations = Node.find("invocations"))
    Shape.Invocations = Invocations->word();
  return Shape;
}

MatrixType readMatrixType(const JsonNode &Node) {
  return {Node["rows"].word(), Node["columns"].word(), readKind(Node["element"]),
          Node["use"].choice<MatrixType::Role>(RoleSpellings),
          readOptional(Node, "invocations", &JsonNode::word).value_or(0)};
}

ModuleEdit readEdit(const JsonNode &Node) {
  std::vector<JsonNode> Items = Node.items(3);
  return {Items[0].word(), Items[1].word(), readList(Items[2], &JsonNode::word)};
}

ModulePatch readPatch(const JsonNode &Node) {
  return {expressionFromJson(Node["when"]), readList(Node["edits"], readEdit), Node["hash"].text()};
}

Variant readVariant(const JsonNode &Node) {
  refuseInVersion1(Node, {"subgroup_size"});
  Variant Way;
  Way.For = Node["target"].choice<Target>(TargetSpellings);
  Way.Module = readBlob(Node["module"]);
  Way.EntryPoint = Node["entry_point"].text();
  Way.Features = readList(Node["features"], &JsonNode::text);
  if (std::optional<JsonNode> Features = Node.find("optional_features"))
    Way.OptionalFeatures = readList(*Features, &JsonNode::text);
  if (std::optional<JsonNode> Matrices = Node.find("matrices"))
    Way.Matrices = readList(*Matrices, readMatrix);
  if (std::optional<JsonNode> Types = Node.find("matrix_types"))
    Way.MatrixTypes = readList(*Types, readMatrixType);
  Way.When = readOptional(Node, "when", expressionFromJson);
  Way.Patch = readOptional(Node, "patch", readPatch);
  Way.BuildOptions = readOptional(Node, "build_options", &JsonNode::text).value_or("");
  Way.SubgroupSize = readSubgroupSize(Node);
  Way.InvocationScratchBytes =
      readOptional(Node, "invocation_scratch_bytes", std::mem_fn(&JsonNode::word)).value_or(0);
  Way.WorkgroupSize = readAxes(Node["workgroup_size"], expressionFromJson);
  Way.Groups = readAxes(Node["groups"], expressionFromJson);
  Way.SharedBytes = expressionFromJson(Node["shared_bytes"]);
  Way.PushBytes = Node["push_bytes"].word();
  if (Way.PushBytes > MaxPushConstantBytes || Way.PushBytes % 4 != 0)
    Node["push_bytes"].fail("expected a multiple of 4, at most 128");
  Way.SpillBytes = Node["spill_bytes"].word();
  if (Way.SpillBytes > MaxElementBytes)
    Node["spill_bytes"].fail("expected at most " + std::to_string(MaxElementBytes));
  Way.Hidden = readList(Node["hidden"], [](const JsonNode &Item) {
    return HiddenValue{expressionFromJson(Item["value"]), readLocation(Item["at"])};
  });
  Way.SpecConstants = readList(Node["spec_constants"], [](const JsonNode &Item) {
    return HiddenSpecConstant{expressionFromJson(Item["value"]), Item["spec_id"].word()};
  });
  Way.Constants = readOptional(Node, "constants", readBlob);
  return Way;
}

Precondition readCondition(const JsonNode &Node) {
  Precondition Condition{expressionFromJson(Node["holds"]), Node["message"].text()};
  if (std::optional<JsonNode> Details = Node.find("details"))
    Condition.Details = readList(*Details, expressionFromJson);
  return Condition;
}

Step readStep(const JsonNode &Node);

LoopVariable readVariable(const JsonNode &Node) {
  return {Node["number"].word(), expressionFromJson(Node["first"]),
          expressionFromJson(Node["next"])};
}

StepLoop readLoop(const JsonNode &Node) {
  return {readList(Node["variables"], readVariable), readList(Node["steps"], readStep),
          expressionFromJson(Node["again"]), readOptional(Node, "running_at", &JsonNode::word)};
}

Step readStep(const JsonNode &Node) {
  refuseInVersion1(Node, {"loop", "check", "scratch_bytes"});
  Step Each;
  Each.When = readOptional(Node, "when", expressionFromJson);
  Each.Loop = readOptional(Node, "loop", readLoop);
  Each.Check = readOptional(Node, "check", readCondition);
  if (Each.Loop || Each.Check) {
    if ((Each.Loop && Each.Check) || Node.find("variants") || Node.find("scratch_bytes"))
      Node.fail("expected only one of a dispatch, a loop and a check");
    return Each;
  }
  Each.ScratchBytes = readOptional(Node, "scratch_bytes", expressionFromJson);
  Each.Writes = readList(Node["writes"], &JsonNode::text);
  Each.Variants = readList(Node["variants"], readVariant);
  if (Each.Variants.empty())
    Node["variants"].fail("is empty");
  return Each;
}

Fault readFault(const JsonNode &Node) {
  Fault Entry{Node["message"].text(), Node["file"].text(), Node["line"].word(),
              readList(Node["details"], &JsonNode::text)};
  if (Entry.Details.size() > 2)
    Node["details"].fail("expected at most two");
  return Entry;
}

Print readPrint(const JsonNode &Node) {
  Print Entry{Node["format"].text(), readList(Node["values"], readKind),
              readList(Node["strings"], &JsonNode::text)};
  using enum DataType::Kind;
  for (DataType::Kind Is : Entry.Values)
    if (Is != Int32 && Is != Int64 && Is != Float32 && Is != Float64)
      Node["values"].fail("expected int32, int64, float32 or float64");
  return Entry;
}

Kernel readKernel(const JsonNode &Node) {
  Kernel Entry;
  Entry.Name = Node["name"].text();
  Entry.Is = Node["kind"].choice<Kernel::Kind>(KernelSpellings);
  Entry.Arguments = readList(Node["arguments"], readArgument);
  if (std::optional<JsonNode> Size = Node.find("fixed_workgroup_size"))
    Entry.FixedWorkgroupSize = readAxes(*Size, &JsonNode::word);
  Entry.SubgroupSize = readSubgroupSize(Node);
  Entry.Cooperates = Node["cooperates"].flag();
  Entry.NarrowIntegers = Node["narrow_integers"].flag();
  Entry.Preconditions = readList(Node["preconditions"], readCondition);
  Entry.ServiceBuffer = readOptional(Node, "service_buffer", readBinding);
  Entry.Scratch = readOptional(Node, "scratch", [](const JsonNode &Item) {
    return ScratchBuffer{expressionFromJson(Item["bytes"]), readBinding(Item)};
  });
  Entry.Steps = readList(Node["steps"], readStep);
  Entry.Faults = readList(Node["faults"], readFault);
  Entry.Prints = readList(Node["prints"], readPrint);
  return Entry;
}

StoredAddress readAddress(const JsonNode &Node) {
  return {Node["at"].integer(), Node["target"].text(), Node["offset"].integer()};
}

DeviceVariable readDeviceVariable(const JsonNode &Node) {
  return {Node["name"].text(),
          readElementType(Node["type"]),
          readList(Node["shape"], &JsonNode::integer),
          Node["pinned"].flag(),
          readOptional(Node, "initial", readBlob),
          readList(Node["addresses"], readAddress)};
}

} // namespace

bool isInteger(DataType::Kind Which) {
  using enum DataType::Kind;
  return std::ranges::count(
             std::array{Bool, Int8, Int16, Int32, Int64, UInt8, UInt16, UInt32, UInt64}, Which) !=
         0;
}

DataType::Kind channelKind(const Argument &Image) {
  using enum DataType::Kind;
  DataType::Kind Own = Image.Type.Is == Array ? Image.Type.Fields[0].Type.Is : Image.Type.Is;
  if (!isInteger(Own))
    return Float32;
  return Own >= Int8 && Own <= Int64 ? Int32 : UInt32;
}

std::uint32_t scalarSize(DataType::Kind Which) {
  constexpr auto Sizes =
      std::to_array<std::uint32_t>({1, 1, 2, 4, 8, 1, 2, 4, 8, 2, 2, 4, 8, 8, 16, 8, 0, 0});
  static_assert(Sizes.size() == TypeSpellings.size());
  return Sizes[static_cast<std::size_t>(Which)];
}

std::optional<Target> parseTarget(std::string_view Name) {
  for (std::size_t I = 0; I < TargetSpellings.size(); ++I)
    if (TargetSpellings[I] == Name)
      return static_cast<Target>(I);
  return std::nullopt;
}

Manifest parseManifest(std::string_view Json) {
  nlohmann::json Document = parseJson(Json);
  JsonNode Root(Document, "");
  std::uint32_t Version = Root["format_version"].word();
  if (Version > NewestFormatVersion)
    Root.fail("format_version " + std::to_string(Version) + " is newer than " +
              std::to_string(NewestFormatVersion) + ", the latest that this program reads");
  if (Version == 0)
    Root["format_version"].fail("versions start at 1");
  Manifest Contents;
  SharedTable Table;
  for (const JsonNode &Item : Root["kernels"].items()) {
    JsonNode Node = Version >= 2 ? Item.with(Table) : Item;
    Table.Items.clear();
    if (std::optional<JsonNode> Shared = Node.find("expressions"); Shared && Node.table())
      for (const JsonNode &Each : Shared->items())
        Table.Items.push_back(expressionFromJson(Each));
    Contents.SharesExpressions |= !Table.Items.empty();
    Contents.Kernels.push_back(readKernel(Node));
  }
  if (std::optional<JsonNode> Variables = Root.find("variables"); Variables && Version >= 2)
    Contents.Variables = readList(*Variables, readDeviceVariable);
  checkManifest(Contents);
  return Contents;
}

} // namespace vkkc
