#include "Transfer/CopyModule.h"

#include "Module/ModuleBuilder.h"

namespace vkk::runtime {
namespace {

class CopyWriter : ModuleBuilder {
public:
  CopyWriter(Backend backend, CopyKernelShape shape)
      : ModuleBuilder(backend, first_free_id), shape_(shape),
        unit_(shape.unit_bytes == 4 ? word : std::uint32_t{narrow}) {}

  Words write() {
    is_vulkan() ? begin_shader() : begin_kernel();
    write_body();
    return finish();
  }

private:
  enum Id : std::uint32_t {
    boolean = first_own_id,
    narrow,
    wide,
    triple,
    triple_pointer,
    unit_pointer,
    push_block,
    push_block_pointer,
    push_pointer,
    push_variable,
    group_id,
    local_id,
    source,
    destination,
    first_free_id
  };

  /// Of the ids' components.
  std::uint32_t id_type() const { return is_vulkan() ? word : std::uint32_t{wide}; }

  void declare_entry_and_ids() {
    declare_entry(copy_entry_point, shape_.invocations, {group_id, local_id});
    emit(spv::OpDecorate, {group_id, spv::DecorationBuiltIn, spv::BuiltInWorkgroupId});
    emit(spv::OpDecorate, {local_id, spv::DecorationBuiltIn, spv::BuiltInLocalInvocationId});
  }

  void declare_types(spv::StorageClass buffers) {
    declare_common_types();
    emit(spv::OpTypeBool, {boolean});
    if (unit_ == narrow)
      emit(spv::OpTypeInt, {narrow, 8 * shape_.unit_bytes, 0});
    if (!is_vulkan())
      emit(spv::OpTypeInt, {wide, 64, 0});
    emit(spv::OpTypePointer, {unit_pointer, buffers, unit_});
    emit(spv::OpTypeVector, {triple, id_type(), 3});
    emit(spv::OpTypePointer, {triple_pointer, spv::StorageClassInput, triple});
    for (std::uint32_t variable : {group_id, local_id})
      emit(spv::OpVariable, {triple_pointer, variable, spv::StorageClassInput});
  }

  void begin_shader() {
    using namespace spv;
    if (shape_.unit_bytes == 2)
      emit(OpCapability, {CapabilityStorageBuffer16BitAccess});
    if (shape_.unit_bytes == 1) {
      emit(OpCapability, {CapabilityStorageBuffer8BitAccess});
      emit(OpExtension, {}, "SPV_KHR_8bit_storage");
    }
    declare_entry_and_ids();
    decorate_buffers({source, destination}, shape_.unit_bytes);
    emit(OpDecorate, {push_block, DecorationBlock});
    for (std::uint32_t member = 0; member < shape_.push_words(); ++member)
      emit(OpMemberDecorate, {push_block, member, DecorationOffset, 4 * member});

    declare_types(StorageClassStorageBuffer);
    declare_buffers(unit_);
    emit(OpTypeStruct, {push_block}, {}, Words(shape_.push_words(), word));
    emit(OpTypePointer, {push_block_pointer, StorageClassPushConstant, push_block});
    emit(OpTypePointer, {push_pointer, StorageClassPushConstant, word});
    emit(OpVariable, {push_block_pointer, push_variable, StorageClassPushConstant});

    begin_function();
    for (std::uint32_t member = 0; member < shape_.push_words(); ++member)
      push_.push_back(
          value(OpLoad, word,
                {value(OpAccessChain, push_pointer, {push_variable, constant(word, member)})}));
  }

  void begin_kernel() {
    using namespace spv;
    if (unit_ == narrow)
      emit(OpCapability, {shape_.unit_bytes == 1 ? CapabilityInt8 : CapabilityInt16});
    declare_entry_and_ids();
    declare_types(StorageClassCrossWorkgroup);

    std::vector<std::pair<std::uint32_t, std::uint32_t>> parameters{{unit_pointer, source},
                                                                    {unit_pointer, destination}};
    while (push_.size() < shape_.push_words())
      parameters.emplace_back(word, push_.emplace_back(new_id()));
    begin_function(parameters);
  }

  std::uint32_t compute(spv::Op op, std::uint32_t left, std::uint32_t right) {
    return value(op, word, {left, right});
  }

  std::uint32_t component(Id variable, std::uint32_t axis) {
    std::uint32_t id =
        value(spv::OpCompositeExtract, id_type(), {value(spv::OpLoad, triple, {variable}), axis});
    return is_vulkan() ? id : value(spv::OpUConvert, word, {id});
  }

  std::uint32_t extent(std::uint32_t axis) const {
    return push_[CopyKernelShape::first_axis_word + 3 * axis];
  }

  Words indices() {
    using namespace spv;
    std::uint32_t shift = push_[2];
    std::uint32_t lane = component(local_id, 0);
    std::uint32_t row = compute(OpShiftRightLogical, lane, shift);
    std::uint32_t column = compute(OpISub, lane, compute(OpShiftLeftLogical, row, shift));
    std::uint32_t height = compute(OpShiftRightLogical, constant(word, shape_.invocations), shift);
    Words all{compute(OpIAdd, compute(OpShiftLeftLogical, component(group_id, 0), shift), column)};
    all.push_back(compute(OpIAdd, compute(OpIMul, component(group_id, 1), height), row));
    std::uint32_t rest = component(group_id, 2);
    for (std::uint32_t axis = 2; axis + 1 < shape_.axes; ++axis) {
      all.push_back(compute(OpUMod, rest, extent(axis)));
      rest = compute(OpUDiv, rest, extent(axis));
    }
    all.push_back(rest);
    return all;
  }

  /// A negative stride wraps around.
  std::uint32_t place(Id buffer, const Words &indices) {
    using namespace spv;
    std::uint32_t side = buffer - source;
    std::uint32_t index = push_[side];
    for (std::uint32_t axis = 0; axis < shape_.axes; ++axis) {
      std::uint32_t stride = push_[CopyKernelShape::first_axis_word + 3 * axis + 1 + side];
      index = compute(OpIAdd, index, compute(OpIMul, indices[axis], stride));
    }
    return is_vulkan() ? value(OpAccessChain, unit_pointer, {buffer, constant(word, 0), index})
                       : value(OpInBoundsPtrAccessChain, unit_pointer,
                               {buffer, value(OpUConvert, wide, {index})});
  }

  void write_body() {
    using namespace spv;
    Words at = indices();
    std::uint32_t is_inside = value(OpLogicalAnd, boolean,
                                    {value(OpULessThan, boolean, {at[0], extent(0)}),
                                     value(OpULessThan, boolean, {at[1], extent(1)})});
    std::uint32_t inside = new_id();
    std::uint32_t end = new_id();
    if (is_vulkan())
      emit(OpSelectionMerge, {end, SelectionControlMaskNone});
    emit(OpBranchConditional, {is_inside, inside, end});
    emit(OpLabel, {inside});
    std::uint32_t unit = value(OpLoad, unit_, {place(source, at)});
    emit(OpStore, {place(destination, at), unit});
    emit(OpBranch, {end});
    emit(OpLabel, {end});
  }

  CopyKernelShape shape_;
  std::uint32_t unit_;
  Words push_;
};

} // namespace

std::vector<std::uint32_t> copy_module(Backend backend, CopyKernelShape shape) {
  return CopyWriter(backend, shape).write();
}

} // namespace vkk::runtime
