#include "Range/RangeModule.h"

#include "Module/ModuleBuilder.h"
#include "Range/RangeRecord.h"

#include <algorithm>

namespace vkk::runtime {
namespace {

using Operator = vkkc::Expression::Op;

std::span<const Formula> operands_of(const FormulaNode &node) {
  return std::span(node.operands).first(node.is_leaf ? 0 : vkkc::formOf(node.op).Operands);
}

class RangeWriter : ModuleBuilder {
public:
  RangeWriter(const Formulas &formulas, bool is_wide)
      : ModuleBuilder(Backend::vulkan, first_free_id), formulas_(formulas), is_wide_(is_wide),
        number_(is_wide ? std::uint32_t{wide} : word) {}

  std::optional<RangeModule> write(const VariantState &variant) {
    declare();
    read_range();
    std::vector<bool> varies = depends_on_range(formulas_, Choices::follow_range);
    std::vector<Formula> hidden;
    std::vector<vkkc::Location> places;
    for (std::size_t i = 0; i < variant.hidden.size(); ++i) {
      if (!varies[variant.hidden[i]])
        continue;
      hidden.push_back(variant.hidden[i]);
      places.push_back(variant.description->Hidden[i].At);
    }
    Words values = evaluate(hidden, Choices::follow_range);
    for (std::size_t i = 0; i < values.size(); ++i)
      store_hidden(places[i], narrowed(values[i]));
    store_groups(evaluate(variant.groups, Choices::stay));
    if (!is_wide_ && may_pass_32_bits_)
      return std::nullopt;
    made_.words = finish();
    return std::move(made_);
  }

private:
  enum Id : std::uint32_t {
    boolean = first_own_id,
    wide,
    word_pointer,
    source,
    record,
    first_free_id
  };

  void declare() {
    using namespace spv;
    if (is_wide_)
      emit(OpCapability, {CapabilityInt64});
    declare_entry(range_entry_point, 1);
    decorate_buffers({source, record}, 4);
    declare_common_types();
    emit(OpTypeBool, {boolean});
    if (is_wide_)
      emit(OpTypeInt, {wide, 64, 0});
    emit(OpTypePointer, {word_pointer, StorageClassStorageBuffer, word});
    declare_buffers(word);
    begin_function();
  }

  std::uint32_t place(Id buffer, std::uint32_t index) {
    return value(spv::OpAccessChain, word_pointer, {buffer, constant(word, 0), index});
  }
  /// Of the member at that byte of the record.
  std::uint32_t member(std::size_t offset, std::size_t index = 0) {
    return place(record, constant(word, offset / 4 + index));
  }
  std::uint32_t read(std::size_t offset, std::size_t index = 0) {
    return value(spv::OpLoad, word, {member(offset, index)});
  }
  std::uint32_t test(spv::Op op, std::uint32_t left, std::uint32_t right) {
    return value(op, boolean, {left, right});
  }
  std::uint32_t widened(std::uint32_t id) {
    return is_wide_ ? value(spv::OpUConvert, wide, {id}) : id;
  }
  std::uint32_t narrowed(std::uint32_t id) {
    return is_wide_ ? value(spv::OpUConvert, word, {id}) : id;
  }
  void refuse_if(std::uint32_t condition) {
    is_refused_ = is_refused_ != 0 ? test(spv::OpLogicalOr, is_refused_, condition) : condition;
  }

  void read_range() {
    using namespace spv;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      std::uint32_t found =
          value(OpLoad, word, {place(source, read(offsetof(RangeRecord, source_words), axis))});
      std::uint32_t is_given =
          test(OpULessThan, constant(word, axis), read(offsetof(RangeRecord, dimensions)));
      std::uint32_t size = value(OpSelect, word, {is_given, found, constant(word, 1)});
      emit(OpStore, {member(offsetof(RangeRecord, range), axis), size});
      refuse_if(test(OpUGreaterThan, size, read(offsetof(RangeRecord, longest), axis)));
      std::uint32_t excess =
          value(OpUMod, word, {size, read(offsetof(RangeRecord, multiple_of), axis)});
      refuse_if(test(OpINotEqual, excess, constant(word, 0)));
      range_[axis] = widened(size);
    }
  }

  std::uint32_t operand(Formula formula) {
    std::size_t index = 2 * made_.operands.size();
    made_.operands.push_back(formula);
    std::uint32_t low = widened(read(sizeof(RangeRecord), index));
    if (!is_wide_)
      return low;
    std::uint32_t high = widened(read(sizeof(RangeRecord), index + 1));
    return value(spv::OpBitwiseOr, wide,
                 {low, value(spv::OpShiftLeftLogical, wide, {high, constant(word, 32)})});
  }

  /// As Facts::arithmetic.
  std::uint32_t arithmetic(Operator op, std::uint32_t left, std::uint32_t right) {
    using namespace spv;
    auto compute = [&](Op with, auto... ids) { return value(with, number_, {ids...}); };
    std::uint32_t zero = constant(number_, 0);
    std::uint32_t one = constant(number_, 1);
    switch (op) {
    case Operator::Add: return compute(OpIAdd, left, right);
    case Operator::Sub: return compute(OpISub, left, right);
    case Operator::Mul: return compute(OpIMul, left, right);
    case Operator::And: return compute(OpBitwiseAnd, left, right);
    case Operator::Or: return compute(OpBitwiseOr, left, right);
    case Operator::Min: return compute(OpSelect, test(OpSLessThan, left, right), left, right);
    case Operator::Max: return compute(OpSelect, test(OpSLessThan, left, right), right, left);
    case Operator::Equal: return compute(OpSelect, test(OpIEqual, left, right), one, zero);
    case Operator::Less: return compute(OpSelect, test(OpSLessThan, left, right), one, zero);
    case Operator::ShiftRight: {
      std::uint32_t most = constant(number_, is_wide_ ? 63 : 31);
      return compute(OpShiftRightArithmetic, left,
                     arithmetic(Operator::Min, arithmetic(Operator::Max, right, zero), most));
    }
    default: break;
    }
    std::uint32_t by_zero = test(OpIEqual, right, zero);
    std::uint32_t result = compute(OpSDiv, left, compute(OpSelect, by_zero, one, right));
    std::uint32_t rest = compute(OpISub, left, compute(OpIMul, result, right));
    if (op == Operator::CeilDiv) {
      std::uint32_t agree =
          test(OpLogicalEqual, test(OpSLessThan, left, zero), test(OpSLessThan, right, zero));
      std::uint32_t rounds = test(OpLogicalAnd, agree, test(OpINotEqual, rest, zero));
      result = compute(OpIAdd, result, compute(OpSelect, rounds, one, zero));
    }
    return compute(OpSelect, by_zero, zero, op == Operator::Mod ? rest : result);
  }

  /// Each formula comes after its operands, so two sweeps take the place of recursion.
  Words evaluate(std::span<const Formula> wanted, Choices choices) {
    const std::vector<FormulaNode> &nodes = formulas_.nodes;
    std::vector<bool> varies = depends_on_range(formulas_, choices);
    std::vector<bool> is_needed(nodes.size());
    auto computed_parts = [&](const FormulaNode &node) {
      bool is_settled = node.op == Operator::Select && choices == Choices::stay;
      return operands_of(node).subspan(is_settled ? 1 : 0);
    };
    for (Formula formula : wanted)
      is_needed[formula] = true;
    for (std::size_t formula = nodes.size(); formula-- > 0;)
      if (is_needed[formula] && varies[formula])
        for (Formula part : computed_parts(nodes[formula]))
          is_needed[part] = true;

    Words ids(nodes.size());
    auto is_input = [&](Formula part) { return !varies[part] || nodes[part].is_leaf; };
    for (Formula formula = 0; formula < nodes.size(); ++formula) {
      const FormulaNode &node = nodes[formula];
      auto [first, second, third] = node.operands;
      if (!is_needed[formula])
        continue;
      if (is_input(formula)) {
        ids[formula] = varies[formula] ? range_[std::size_t(node.number)] : operand(formula);
      } else if (node.op == Operator::Select) {
        std::uint32_t condition = choices == Choices::stay ? operand(first) : ids[first];
        std::uint32_t holds = test(spv::OpINotEqual, condition, constant(number_, 0));
        ids[formula] = value(spv::OpSelect, number_, {holds, ids[second], ids[third]});
      } else {
        may_pass_32_bits_ |= node.op == Operator::Add || node.op == Operator::Mul ||
                             (node.op == Operator::Sub && !(is_input(first) && is_input(second)));
        ids[formula] = arithmetic(node.op, ids[first], ids[second]);
      }
    }
    Words results;
    for (Formula formula : wanted)
      results.push_back(ids[formula]);
    return results;
  }

  void store_hidden(vkkc::Location at, std::uint32_t id) {
    if (at.In == vkkc::Location::Space::Push) {
      made_.pushed_words.push_back(at.Offset / 4);
      emit(spv::OpStore, {member(offsetof(RangeRecord, pushed) + at.Offset), id});
      return;
    }
    std::uint32_t index =
        value(spv::OpIAdd, word,
              {read(offsetof(RangeRecord, spill_word)), constant(word, at.Offset / 4)});
    emit(spv::OpStore, {place(record, index), id});
  }

  void store_groups(const Words &groups) {
    using namespace spv;
    for (std::size_t axis = 0; axis < 3; ++axis)
      refuse_if(test(OpUGreaterThan, groups[axis],
                     widened(read(offsetof(RangeRecord, max_groups), axis))));
    for (std::size_t axis = 0; axis < 3; ++axis)
      emit(OpStore,
           {member(offsetof(RangeRecord, groups), axis),
            value(OpSelect, word, {is_refused_, constant(word, 0), narrowed(groups[axis])})});
    emit(OpStore, {member(offsetof(RangeRecord, is_refused)),
                   value(OpSelect, word, {is_refused_, constant(word, 1), constant(word, 0)})});
  }

  const Formulas &formulas_;
  bool is_wide_;
  std::uint32_t number_; ///< The type that it computes in.
  RangeModule made_;
  std::array<std::uint32_t, 3> range_{};
  std::uint32_t is_refused_ = 0;
  bool may_pass_32_bits_ = false;
};

} // namespace

std::vector<bool> depends_on_range(const Formulas &formulas, Choices choices) {
  std::vector<bool> depends;
  for (const FormulaNode &node : formulas.nodes) {
    std::span parts = operands_of(node);
    if (node.op == Operator::Select && choices == Choices::stay)
      parts = parts.subspan(1);
    depends.push_back(node.op == Operator::GlobalSize ||
                      std::ranges::any_of(parts, [&](Formula part) { return depends[part]; }));
  }
  return depends;
}

std::optional<RangeModule> range_module(const Formulas &formulas, const VariantState &variant,
                                        bool is_wide) {
  return RangeWriter(formulas, is_wide).write(variant);
}

} // namespace vkk::runtime
