// The integer language in which a manifest writes its launch arithmetic.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vkkc {

/// A tree over signed 64-bit integers. In JSON a constant is a number and any other node is
/// `[operator, argument name?, other argument name?, index?, operands...]`, with the operator in
/// snake case: `["ceil_div", ["extent", "x", 0], 4]`.
///
/// Copies share their operands, so a tree may have exponentially more nodes than it takes memory.
/// Whatever walks one must remember the digests that it has seen.
struct Expression {
  enum class Op : std::uint8_t {
    Constant, ///< Number.

    // Two operands. Division truncates, and by zero gives 0. Comparisons give 0 or 1.
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    CeilDiv,
    Min,
    Max,
    Equal,
    Less,
    And, ///< Bitwise.
    Or,  ///< Bitwise.
    ShiftRight,

    Select, ///< The second operand if the first is not 0, else the third.

    // Facts about the argument called Name.
    Value,      ///< An integer, bool or enum `value` or `spec`, a length, or a sampler's code.
    Extent,     ///< Elements along axis Number. A pointer has one axis.
    ByteStride, ///< Bytes from one element to the next along axis Number; may be negative.
    ByteOffset, ///< Bytes from the start of the bound range to the element at index 0.
    BoundBytes, ///< Bytes from the start of the bound range to the end of the last element.
    /// The lowest index in `arguments` among those that share its buffer. If a variant uses this,
    /// arguments that share a buffer must all be bound with one range that covers them all.
    AliasId,
    Address,  ///< The device address of the element at index 0.
    Overlaps, ///< 1 if the bytes that it spans meet those of the argument called OtherName.
    SameView, ///< 1 if OtherName has the same first byte, element size, extents and strides.
    // Of an image. It has extents too, and its layers are one more axis, which has a ByteStride.
    Levels,
    Format,     ///< The number of a vkk::ImageFormat.
    Filterable, ///< 1 if the device can blend its texels.

    // Facts about the launch, along axis Number.
    GlobalSize,
    GlobalOffset,
    LocalSize, ///< The variant's workgroup size, or the launch's where it gives one.
    /// Workgroups before the first of this dispatch. A host splits a grid that passes the
    /// device's limit into several dispatches, which differ only in this value.
    GroupBase,

    // Byte positions of the regions of the service buffer, each a multiple of 16.
    SpillOffset,
    ConstantsOffset,
    FaultOffset,
    PrintOffset,
    PrintBytes, ///< The size of the print region, which the host chooses; at least 16.

    // Facts about the device.
    MaxInvocations, ///< In one workgroup.
    SubgroupSize,   ///< That the pipeline runs with.
    /// 1 if the device's float `Exp2` and reciprocal are known to be more accurate than Vulkan
    /// asks, as docs/manifest.md sets out. 0 is always safe.
    TightMath,
    /// 1 if the device's multiply-add of Number (32 or 64) bits is fused. 0 is always safe.
    FusedFma,

    Variable, ///< What a loop last gave its variable Number, or 0 before that.
  };

  /// Stands for a whole tree: two are equal exactly if their digests are.
  using Digest = std::array<std::uint64_t, 2>;

  Op Operator = Op::Constant;
  std::int64_t Number = 0;
  std::string Name;
  std::string OtherName;

  /// What the compiler knows of the value, for the folding in Arithmetic.h. It is not stored.
  std::int64_t Least = 0;
  std::int64_t Most = 0;

  Expression(std::int64_t Number = 0) : Number(Number), Least(Number), Most(Number) {}

  static Expression fact(Op Operator, std::int64_t Number = 0);
  static Expression about(Op Operator, std::string Name, std::int64_t Axis = 0);
  static Expression between(Op Operator, std::string Name, std::string OtherName);
  /// Exactly this node, with nothing folded.
  static Expression apply(Op Operator, std::vector<Expression> Operands);

  std::span<const Expression> operands() const;
  Digest digest() const;
  /// In nodes, with every shared part written out. It saturates.
  std::size_t size() const;
  bool uses(Op Which) const;
  std::optional<std::int64_t> constant() const;
  bool is(std::int64_t Known) const { return constant() == Known; }
  bool isWithin(std::int64_t Low, std::int64_t High) const { return Least >= Low && Most <= High; }
  bool operator==(const Expression &Other) const;

private:
  struct Branches;
  /// Null for a leaf.
  std::shared_ptr<const Branches> Shared;
};

/// How an operator is spelt, and what follows that in its list.
struct OperatorForm {
  Expression::Op Operator;
  std::string_view Spelling;
  unsigned Names = 0;
  bool HasNumber = false;
  unsigned Operands = 0;
};

const OperatorForm &formOf(Expression::Op Operator);
/// Null if no operator is spelt so.
const OperatorForm *formSpelt(std::string_view Spelling);

/// Compact JSON.
std::string printExpression(const Expression &Tree);

} // namespace vkkc
