// What a host must know to launch a bundle's kernels: all that compiler and runtime share.
// docs/manifest.md describes the JSON form, whose keys are these members in snake case.
#pragma once

#include "vkkc/Manifest/Expression.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace vkkc {

inline constexpr unsigned NewestFormatVersion = 2;
inline constexpr unsigned MaxPushConstantBytes = 128;
inline constexpr unsigned MaxUniformBytes = 65536;
/// Offsets are 32-bit, and kernels keep 16 MiB free to order pointers that step before an array.
inline constexpr std::uint64_t MaxBoundBytes = (1ULL << 32) - (1ULL << 24);

// What parseManifest accepts.
inline constexpr std::size_t MaxManifestBytes = 64 << 20;
inline constexpr std::size_t MaxManifestItems = 65536; ///< In one list.
inline constexpr int MaxManifestNesting = 256;
inline constexpr unsigned MaxArguments = 1024;
inline constexpr unsigned MaxRank = 8;
inline constexpr unsigned MaxElementBytes = 16 << 20; ///< Also of the spill region.

struct ManifestError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Target : std::uint8_t { Vulkan11, Vulkan12, Vulkan13, OpenCL };

/// "vulkan1.1", "vulkan1.2", "vulkan1.3" or "opencl".
std::string_view targetName(Target Which);
std::optional<Target> parseTarget(std::string_view Name);

struct Field;

/// A C++ type as it lies in memory. An enum is its underlying type.
struct DataType {
  enum class Kind : std::uint8_t {
    Bool,
    Int8,
    Int16,
    Int32,
    Int64,
    UInt8,
    UInt16,
    UInt32,
    UInt64,
    Float16, ///< `_Float16` and `vkk::half`.
    BFloat16,
    Float32,
    Float64,
    Complex64,
    Complex128,
    Address, ///< A pointer kept in a buffer, under physical addressing.
    Array,   ///< C arrays, `std::array` and `vkk::vec`: Count of Fields[0].Type.
    Struct,  ///< Also a union, whose fields overlap.
  };

  Kind Is = Kind::Int32;
  std::uint32_t Size = 4;
  std::uint32_t Alignment = 4;
  std::uint32_t Count = 0;
  std::string Name; ///< Of a struct, as C++ spells it.
  std::vector<Field> Fields;

  bool operator==(const DataType &) const;
};

struct Field {
  std::string Name;
  std::uint32_t Offset = 0;
  DataType Type;
  /// A bit-field is BitWidth bits, starting BitOffset (0 to 7) bits after Offset.
  std::uint32_t BitOffset = 0;
  std::uint32_t BitWidth = 0;

  bool operator==(const Field &) const = default;
};

inline bool DataType::operator==(const DataType &) const = default;

/// As in JSON: "float32".
std::string_view typeName(DataType::Kind Which);
/// For messages: "float32[4]", "Particle".
std::string describeType(const DataType &Type);
/// Bool counts as one.
bool isInteger(DataType::Kind Which);
/// 0 for Array and Struct.
std::uint32_t scalarSize(DataType::Kind Which);

struct Binding {
  std::uint32_t Set = 0;
  std::uint32_t Index = 0; ///< "binding" in JSON.

  auto operator<=>(const Binding &) const = default;
};

/// Where a value's bytes go: in the push constants, or in the service buffer's spill region.
struct Location {
  enum class Space : std::uint8_t { Push, Spill };

  Space In = Space::Push;
  std::uint32_t Offset = 0; ///< A multiple of 4.

  auto operator<=>(const Location &) const = default;
};

struct Argument {
  enum class Kind : std::uint8_t {
    Value,
    Pointer,
    View,
    Spec,
    SharedView,
    // These take format version 2, and have BoundAt under any addressing.
    UniformBuffer, ///< Otherwise like a read-only, restricted View of rank 0.
    Image,
    Texture,
    Sampler,
  };
  enum class Order : std::uint8_t { RowMajor, ColumnMajor, Strided };
  enum class Layering : std::uint8_t { Single, Array, Cube };

  std::string Name;
  Kind Is = Kind::Value;
  DataType Type; ///< Of the value, of one element, or of a texel as the kernel sees it.

  // Pointer and View. A bound range is a whole number of 4-byte words, and never empty.
  std::uint32_t Rank = 1;
  Order Layout = Order::RowMajor;
  bool ReadOnly = false;          ///< "access": "read" or "read_write".
  bool Restrict = false;          ///< It must not overlap an argument if either is written.
  std::optional<Binding> BoundAt; ///< Absent under physical addressing.

  Location At; ///< Value.

  /// Spec. Every specialization constant is a 32-bit word that holds the value's bytes, padded
  /// with zeros; an 8-byte value takes this id for its low word and the next for its high one.
  std::uint32_t SpecId = 0;

  /// Pointer. If not empty, a launch does not give the argument: the host passes the bundle's
  /// variable of this name. These arguments follow all others, and take format version 2.
  std::string Variable = {};

  /// Image and Texture, which also have a Rank from 1 to 3, and ReadOnly.
  Layering Layers = Layering::Single;

  /// Sampler. If not empty, the one texture that it reads, and its coordinates may count texels.
  std::string Texture = {};
  /// Texture. Where a Value holds the texture object that `vkkcc`'s runtime finds the image by.
  std::optional<Location> ObjectAt = std::nullopt;
};

inline bool isBuffer(const Argument &Parameter) {
  using enum Argument::Kind;
  return Parameter.Is == Pointer || Parameter.Is == View || Parameter.Is == UniformBuffer;
}
/// A pointer that is passed as a value, as `vkkcc` passes them.
inline bool isAddress(const Argument &Parameter) {
  return Parameter.Is == Argument::Kind::Value && Parameter.Type.Is == DataType::Kind::Address;
}
inline bool isImage(const Argument &Parameter) {
  return Parameter.Is == Argument::Kind::Image || Parameter.Is == Argument::Kind::Texture;
}
/// Whether it is a buffer on OpenCL.
inline bool hasMemory(const Argument &Parameter) {
  return isBuffer(Parameter) || isImage(Parameter);
}
/// Whether Vulkan binds it as something other than a storage buffer.
inline bool isResource(const Argument &Parameter) {
  return Parameter.Is >= Argument::Kind::UniformBuffer;
}

/// Float32, Int32 or UInt32: what the device reads and writes for each channel of an image.
DataType::Kind channelKind(const Argument &Image);
/// As the kernel language spells it: "texture_array<float32[4], 2>".
std::string describeImage(const Argument &Image);

/// As in JSON: "row_major".
std::string_view layoutName(Argument::Order Which);

/// A file of the bundle.
struct Blob {
  std::string File;
  std::string Hash; ///< See hashBytes.
};

/// Replaces Removed words of a module, from the one at At, with Inserted.
struct ModuleEdit {
  std::uint32_t At = 0;
  std::uint32_t Removed = 0;
  std::vector<std::uint32_t> Inserted;
};

/// Turns a module that suits every launch into a faster one for the launches where When holds.
struct ModulePatch {
  Expression When;
  std::vector<ModuleEdit> Edits; ///< In order, at positions of the module before any edit.
  std::string Hash;              ///< Of the result.
};

/// Throws ManifestError if the edits overlap, are out of order or pass the module's end.
std::vector<std::byte> applyEdits(std::span<const std::byte> Module,
                                  std::span<const ModuleEdit> Edits);

/// The low 32 bits of Value, which the host works out for the kernel.
struct HiddenValue {
  Expression Value;
  Location At;
};

struct HiddenSpecConstant {
  Expression Value;
  std::uint32_t SpecId = 0;
};

/// The launch is refused with Message unless Holds is other than 0.
struct Precondition {
  Expression Holds;
  std::string Message;
  /// The extents or indices that were compared, to show after the message.
  std::vector<Expression> Details = {};
};

/// A cooperative multiply-add that the device must offer.
struct MatrixShape {
  std::uint32_t M = 0, N = 0, K = 0;
  DataType::Kind A{}, B{}, Accumulator{};
  /// The size of the workgroup that holds the matrices, or 0 if a subgroup does.
  std::uint32_t Invocations = 0;

  auto operator<=>(const MatrixShape &) const = default;
};

/// A cooperative matrix that some multiply-add of the device must take in that place.
struct MatrixType {
  enum class Role : std::uint8_t { A, B, Accumulator };

  std::uint32_t Rows = 0, Columns = 0;
  DataType::Kind Element{};
  Role Use = Role::A;
  std::uint32_t Invocations = 0; ///< As in MatrixShape.

  auto operator<=>(const MatrixType &) const = default;
};

/// As in JSON: "accumulator".
std::string_view roleName(MatrixType::Role Which);

/// One way to run a step. A host takes the first whose target and features its device has and
/// whose condition holds.
///
/// An OpenCL kernel's parameters are: a global pointer for each argument that hasMemory, in
/// order; a local pointer for each SharedView, to its elements' bytes but at least 16; the scratch
/// buffer, then the service buffer, if the kernel has them; and one `uint` for each word of the
/// push constants.
constexpr std::uint32_t InterleavedInvocations = 32;
/// What NVIDIA's driver accepts for the private arrays of one invocation.
constexpr std::uint32_t MaxPortablePrivateBytes = 15 * 1024;

struct Variant {
  Target For = Target::Vulkan12;
  Blob Module;
  std::string EntryPoint;
  /// Members of Vulkan's feature and float-control structs, `VK_SUBGROUP_FEATURE_*_BIT` names, or
  /// OpenCL extensions.
  std::vector<std::string> Features;
  /// Each stands for an execution mode, which a host adds to the module if its device has it.
  std::vector<std::string> OptionalFeatures;
  std::vector<MatrixShape> Matrices;
  std::vector<MatrixType> MatrixTypes; ///< Those that are in none of Matrices.
  std::optional<Expression> When;
  std::optional<ModulePatch> Patch;
  std::string BuildOptions; ///< For clBuildProgram.
  /// As Kernel::SubgroupSize, for this variant alone. It takes format version 2.
  std::optional<std::uint32_t> SubgroupSize;
  /// If not 0, its large private arrays are in the scratch buffer, and take this many bytes for
  /// each invocation of a dispatch, with their number rounded up to a multiple of
  /// InterleavedInvocations.
  std::uint32_t InvocationScratchBytes = 0;

  /// Used unless the launch gives a size. May not use LocalSize.
  std::array<Expression, 3> WorkgroupSize;
  std::array<Expression, 3> Groups;
  Expression SharedBytes;

  std::uint32_t PushBytes = 0;
  std::uint32_t SpillBytes = 0;
  std::vector<HiddenValue> Hidden;
  std::vector<HiddenSpecConstant> SpecConstants;
  std::optional<Blob> Constants; ///< The contents of the service buffer's constants region.
};

struct Step;

struct LoopVariable {
  std::uint32_t Number = 0; ///< For Expression::Op::Variable. No two in a kernel are the same.
  Expression First;
  Expression Next;
};

/// Gives each variable its First, and runs the steps. For as long as Again is then other than 0, it
/// gives all the variables their Next at once, and runs the steps again. So the variables keep the
/// values of the last round.
struct StepLoop {
  std::vector<LoopVariable> Variables;
  std::vector<Step> Steps;
  Expression Again;
  /// The device decides too: the byte offset of a word of the scratch buffer, which the steps
  /// before the loop set. Once it is 0, the loop's steps have no effect, and the host may end the
  /// loop after any round.
  std::optional<std::uint32_t> RunningAt;
  /// Whether Again can ever be 0. If not, the loop has RunningAt, and a host must read that word.
  bool isBounded() const { return !Again.constant() || Again.is(0); }
};

/// One dispatch, if it has variants, and otherwise a loop or a check. Each step sees the writes of
/// those before it.
struct Step {
  std::optional<Expression> When;  ///< The step is left out if this is 0.
  std::vector<std::string> Writes; ///< The arguments that it may write.
  std::vector<Variant> Variants;

  // These take format version 2.
  /// What this dispatch needs, if that depends on variables and may pass the kernel's own figure.
  std::optional<Expression> ScratchBytes = std::nullopt;
  std::optional<StepLoop> Loop = std::nullopt;
  std::optional<Precondition> Check = std::nullopt; ///< One that depends on variables.
};

/// Those of Steps and of the loops among them that are dispatches, in order.
template <class List> auto dispatchesOf(List &Steps) -> std::vector<decltype(Steps.data())> {
  std::vector<decltype(Steps.data())> Found;
  for (auto &Each : Steps) {
    if (Each.Loop)
      for (auto *Inner : dispatchesOf(Each.Loop->Steps))
        Found.push_back(Inner);
    else if (!Each.Check)
      Found.push_back(&Each);
  }
  return Found;
}

/// The fault region is eight words, zero before the launch: 1 + the index of the first fault, the
/// invocation's three global ids, and a signed 64-bit value for each of up to two Details.
struct Fault {
  std::string Message;
  std::string File;
  std::uint32_t Line = 0;
  std::vector<std::string> Details; ///< Names, such as "index" and "extent".

  bool operator==(const Fault &) const = default;
};

/// The print region starts with two words, zero before the launch: the words claimed by records,
/// which may pass the region's end, and the number of records dropped. Records follow: 1 + the
/// index of a print, then its values, of one word each or two for 64 bits. A record that starts
/// with 0 ends the list early.
struct Print {
  /// A C format whose every conversion, and every `*`, takes one of Values.
  std::string Format;
  /// Int32, Int64, Float32 or Float64. For `%s` an Int32 that indexes Strings.
  std::vector<DataType::Kind> Values;
  std::vector<std::string> Strings;

  bool operator==(const Print &) const = default;
};

/// Memory that the steps of one launch pass to each other; it starts with any contents.
struct ScratchBuffer {
  Expression Bytes;
  Binding BoundAt;
};

struct Kernel {
  /// An Invocation kernel is launched over a range; an Array kernel's shapes decide its grids.
  enum class Kind : std::uint8_t { Invocation, Array };

  std::string Name;
  Kind Is = Kind::Invocation;
  std::vector<Argument> Arguments;

  /// From the attribute. A launch may not ask for another.
  std::optional<std::array<std::uint32_t, 3>> FixedWorkgroupSize;
  std::optional<std::uint32_t> SubgroupSize;
  /// It needs a workgroup size, fixed or from the launch, and a range that is a multiple of it.
  bool Cooperates = false;
  /// Built with `--narrow=i64`: a 64-bit integer in a Value or Spec must fit in 32 bits.
  bool NarrowIntegers = false;
  std::vector<Precondition> Preconditions;

  /// The one buffer that holds the spill, constants, fault and print regions, if any is used.
  std::optional<Binding> ServiceBuffer;
  std::optional<ScratchBuffer> Scratch;
  std::vector<Step> Steps;
  std::vector<Fault> Faults;
  std::vector<Print> Prints;
};

/// The arguments that a launch gives, which are all but the variables.
inline std::span<const Argument> givenArguments(const Kernel &Entry) {
  std::span<const Argument> Given = Entry.Arguments;
  while (!Given.empty() && !Given.back().Variable.empty())
    Given = Given.first(Given.size() - 1);
  return Given;
}

/// The Value argument that has the eight bytes at At, or null.
const Argument *valueHolding(const Kernel &Entry, Location At);

/// The eight bytes at At hold the device address of the byte at Offset in the variable named
/// Target.
struct StoredAddress {
  std::int64_t At = 0;
  std::string Target;
  std::int64_t Offset = 0;
};

/// A dense array that the kernels of a bundle share, and that keeps its contents between launches.
/// Each device has its own. It takes format version 2.
struct DeviceVariable {
  std::string Name;
  DataType Type;                        ///< Of one element.
  std::vector<std::int64_t> Shape;      ///< Empty for a single element.
  bool Pinned = false;                  ///< The host reads and writes it in place.
  std::optional<Blob> Initial;          ///< All its bytes; they are zeros if this is absent.
  std::vector<StoredAddress> Addresses; ///< To write over the initial bytes.
};

/// Negative if the shape is impossible.
std::int64_t bytesOf(const DeviceVariable &Variable);

struct Manifest {
  std::vector<Kernel> Kernels;
  std::vector<DeviceVariable> Variables = {};
  /// Whether an expression that a kernel repeats is written once, which takes format version 2.
  bool SharesExpressions = false;
};

/// Indented JSON that depends on nothing but its argument, in the lowest format version that can
/// describe it.
std::string printManifest(const Manifest &Contents);

/// Checks everything that a launch relies on. Throws ManifestError, which names the place.
Manifest parseManifest(std::string_view Json);

/// "xxh128:" and the XXH3 128-bit hash in hexadecimal.
std::string hashBytes(std::span<const std::byte> Bytes);

} // namespace vkkc
