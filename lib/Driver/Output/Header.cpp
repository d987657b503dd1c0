// The header never names the user's structs. It describes their layouts, and <vkk/launcher.h> holds
// whatever type the host passes against that description.

#include "Output/Header.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

using namespace llvm;

namespace vkkc {
namespace {

constexpr size_t BytesPerLine = 128;

/// As short as it can be without taking in a digit of what follows. Most bytes of SPIR-V are 0.
std::string octalEscape(unsigned char Byte, StringRef After) {
  std::string Digits{char('0' + (Byte >> 6)), char('0' + (Byte >> 3 & 7)), char('0' + (Byte & 7))};
  if (After.empty() || !isDigit(After.front()))
    Digits.erase(0, std::min<size_t>(Digits.find_first_not_of('0'), 2));
  return '\\' + Digits;
}

/// A C++ string literal.
std::string literal(StringRef Bytes) {
  std::string Text = "\"";
  for (auto [Index, Byte] : enumerate(Bytes.bytes())) {
    // An escaped `?` cannot start a trigraph.
    if (Byte == '"' || Byte == '\\' || Byte == '?')
      Text += {'\\', char(Byte)};
    else if (isPrint(Byte))
      Text += char(Byte);
    else
      Text += octalEscape(Byte, Bytes.substr(Index + 1));
  }
  return Text + '"';
}

/// Where a base and its heir have fields of one name, the manifest adds `_` to the later one.
bool isAmbiguous(const Field &Member, const DataType &Record) {
  return any_of(Record.Fields, [&](const Field &Other) {
    return Other.Name == Member.Name + '_' || Other.Name + '_' == Member.Name;
  });
}

bool hasBitFields(const DataType &Type) {
  return any_of(Type.Fields,
                [](const Field &Member) { return Member.BitWidth || hasBitFields(Member.Type); });
}

std::string bitFieldCheck(const Field &Member, const DataType &Record) {
  unsigned First = 8 * Member.Offset + Member.BitOffset;
  bool IsSigned = Member.Type.Is >= DataType::Kind::Int8 && Member.Type.Is <= DataType::Kind::Int64;
  std::string Fact =
      formatv("in the kernel, {0}::{1} is {2}, in bits {3} to {4}; this host lays it out otherwise",
              Record.Name, Member.Name, IsSigned ? "signed" : "unsigned", First,
              First + Member.BitWidth - 1);
  return formatv("::vkk::launcher::check_bit_field<T>({0}, {1}, {2}, {3},\n"
                 "          [](const auto& record) {{ return record.{4}; });",
                 First, Member.BitWidth, IsSigned, literal(Fact), Member.Name);
}

class LayoutPrinter {
public:
  explicit LayoutPrinter(StringRef Namespace) : Scope(("::" + Namespace + "::vkk_detail").str()) {}

  /// The C++ type that describes Type. A struct's is added to Definitions.
  std::string nameOf(const DataType &Type) {
    if (Type.Is == DataType::Kind::Array)
      return formatv("::vkk::launcher::sequence<{0}, {1}, {2}>", nameOf(Type.Fields[0].Type),
                     Type.Count, Type.Size);
    if (Type.Is != DataType::Kind::Struct)
      return formatv("::vkk::launcher::scalar<::vkk::ElementKind::{0}>",
                     Type.Is == DataType::Kind::Bool ? "boolean" : StringRef(typeName(Type.Is)));
    if (!is_contained(Records, Type))
      define(Type);
    return formatv("{0}::layout{1}", Scope, find(Records, Type) - Records.begin());
  }

  std::string Definitions;

private:
  void define(const DataType &Record) {
    std::string Checks, BitChecks;
    auto Assert = [&](StringRef Indent, const std::string &Condition, const std::string &Fact) {
      Checks += formatv("{0}static_assert({1},\n{0}              {2});\n", Indent, Condition,
                        literal("in the kernel, " + Record.Name + Fact));
    };
    Assert("    ", formatv("sizeof(T) == {0}", Record.Size),
           formatv(" has {0} bytes", Record.Size));
    for (const Field &Member : Record.Fields) {
      if (!isQualifiedIdentifier(Member.Name) || isAmbiguous(Member, Record))
        continue;
      std::string IsVisible = "requires(T& record) { record." + Member.Name + "; }";
      // Only in an aggregate is a field sure to be public.
      Assert("    ", "!::std::is_aggregate_v<T> || " + IsVisible, " has the field " + Member.Name);
      if (Member.BitWidth != 0 || hasBitFields(Member.Type)) {
        Assert("    ", "::vkk::launcher::packs_bits_as_kernels<T> || " + IsVisible,
               "::" + Member.Name +
                   " has bit-fields, which this host can check only if it is public");
        BitChecks +=
            formatv("    if constexpr ({0})\n      {1}\n", IsVisible,
                    Member.BitWidth != 0
                        ? bitFieldCheck(Member, Record)
                        : nameOf(Member.Type) + "::template check_bits<decltype(T::" + Member.Name +
                              ")>();");
      }
      if (Member.BitWidth != 0)
        continue;
      Checks += "    if constexpr (" + IsVisible + ") {\n";
      Assert("      ", formatv("offsetof(T, {0}) == {1}", Member.Name, Member.Offset),
             formatv("::{0} is at byte {1}", Member.Name, Member.Offset));
      Assert("      ",
             formatv("::vkk::launcher::laid_out_as<decltype(T::{0}), {1}>", Member.Name,
                     nameOf(Member.Type)),
             "::" + Member.Name + " is " + describeType(Member.Type));
      Checks += "    }\n";
    }
    Definitions += "struct layout" + utostr(Records.size()) +
                   " : ::vkk::launcher::record {\n"
                   "  template <class T> static constexpr bool matches() {\n" +
                   Checks + "    return true;\n  }\n";
    if (!BitChecks.empty())
      Definitions += "  template <class T> static void check_bits() {\n" + BitChecks + "  }\n";
    Definitions += "};\n\n";
    Records.push_back(Record);
  }

  std::string Scope;
  std::vector<DataType> Records;
};

std::string parameter(const Argument &Parameter, LayoutPrinter &Layouts) {
  if (Parameter.Is == Argument::Kind::Sampler)
    return "const ::vkk::Sampler& " + Parameter.Name;
  if (isImage(Parameter))
    return "const ::vkk::Image& " + Parameter.Name;
  std::string Concept;
  if (Parameter.Is == Argument::Kind::SharedView)
    Concept = "length";
  else if (Parameter.Is == Argument::Kind::UniformBuffer)
    Concept = formatv("uniform_of<{0}>", Layouts.nameOf(Parameter.Type));
  else if (isBuffer(Parameter))
    Concept = formatv("array_of<{0}, {1}>", Layouts.nameOf(Parameter.Type), Parameter.Rank);
  else
    Concept = formatv("value_of<{0}>", Layouts.nameOf(Parameter.Type));
  return "const ::vkk::launcher::" + Concept + " auto& " + Parameter.Name;
}

std::string launcher(const Kernel &Entry, StringRef Namespace, LayoutPrinter &Layouts) {
  auto Unused = [&](std::string Name) {
    while (any_of(Entry.Arguments, [&](const Argument &Taken) { return Taken.Name == Name; }))
      Name += '_';
    return Name;
  };
  std::string Queue = Unused("queue");
  std::string Range = Unused("range");
  std::string Found = Unused("kernel");
  std::vector<std::string> Parameters = {"const ::vkk::Queue& " + Queue};
  std::vector<std::string> Passed = {Queue, "::vkk::Launch{}"};
  if (Entry.Is == Kernel::Kind::Invocation) {
    Parameters.push_back("const ::vkk::launcher::Range& " + Range);
    Passed.back() = Range + ".launch";
  }
  std::string Checks;
  for (const Argument &Each : givenArguments(Entry)) {
    if (Each.Is != Argument::Kind::SharedView && hasBitFields(Each.Type))
      Checks += formatv("  ::vkk::launcher::check_bits_of<{0}>({1});\n", Layouts.nameOf(Each.Type),
                        Each.Name);
    Parameters.push_back(parameter(Each, Layouts));
    Passed.push_back(Each.Name);
  }
  std::string FullName = (Namespace + "::" + Entry.Name).str();
  auto [Scope, Name] = StringRef(FullName).rsplit("::");
  return formatv(R"(
namespace {0} {{
inline ::vkk::Event {1}(
    {2}) {{
{7}  static const ::vkk::Kernel {3} = ::{4}::bundle().kernel({5});
  return {3}.launch({6});
}
}
)",
                 Scope, Name, join(Parameters, ",\n    "), Found, Namespace, literal(Entry.Name),
                 join(Passed, ", "), Checks);
}

std::string embeddedFile(StringRef Name, StringRef Bytes) {
  std::string Text = "      ::vkk::launcher::file(" + literal(Name) + ",";
  do {
    Text += "\n        " + literal(Bytes.take_front(BytesPerLine));
    Bytes = Bytes.substr(BytesPerLine);
  } while (!Bytes.empty());
  return Text + "),\n";
}

} // namespace

bool isQualifiedIdentifier(StringRef Name) {
  return all_of(split(Name, "::"),
                [](StringRef Part) {
                  return !Part.empty() && !isDigit(Part[0]) && all_of(Part, [](char Letter) {
                    return isAlnum(Letter) || Letter == '_' || !isASCII(Letter);
                  });
                }) &&
         !Name.empty() && !Name.ends_with(":");
}

Expected<std::string> printHeader(const Bundle &Compiled, StringRef Namespace) {
  LayoutPrinter Layouts(Namespace);
  std::string Launchers;
  for (const Kernel &Entry : Compiled.Contents.Kernels) {
    if (!isQualifiedIdentifier(Entry.Name))
      return createStringError("--header cannot name a function '" + Entry.Name +
                               "'; give the kernel a plain name with VKK_EXPORT");
    Launchers += launcher(Entry, Namespace, Layouts);
  }
  std::string Files = embeddedFile("manifest.json", printManifest(Compiled.Contents));
  for (const auto &[Name, Bytes] : Compiled.files())
    Files += embeddedFile(Name, Bytes);

  return formatv(R"(// Written by vkkc --header. Do not edit.
// NOLINTBEGIN
#pragma once

#include <vkk/launcher.h>

#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
#pragma GCC diagnostic ignored "-Woverlength-strings"
#endif

namespace {0} {{
namespace vkk_detail {{

{1}}

inline const ::vkk::Bundle& bundle();
}
{2}
inline const ::vkk::Bundle& {0}::bundle() {{
  static const ::vkk::Bundle loaded = ::vkk::launcher::load({{
{3}  });
  return loaded;
}

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
// NOLINTEND
)",
                 Namespace, Layouts.Definitions, Launchers, Files);
}

} // namespace vkkc
