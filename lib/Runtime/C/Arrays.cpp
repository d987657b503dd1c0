// The C API's arrays.
#include "C/Handles.h"
#include "vkkc/Manifest/Manifest.h"

using namespace vkk::runtime::c;

namespace vkk::runtime::c {

static_assert(VKK_RECORD == static_cast<int>(ElementKind::record));
static_assert(VKK_MAX_RANK == Shape::max_rank);

ElementType from_c(vkk_element_type type) {
  if (static_cast<unsigned>(type.kind) > VKK_RECORD)
    refuse("there is no element kind ", static_cast<int>(type.kind));
  auto kind = static_cast<ElementKind>(type.kind);
  return type.size == 0 ? ElementType::scalar(kind) : ElementType{kind, type.size};
}

Shape from_c(const vkk_shape *shape) {
  if (present(shape)->rank > VKK_MAX_RANK)
    refuse("an array has at most ", Shape::max_rank, " axes");
  return std::span(shape->extents, shape->rank);
}

} // namespace vkk::runtime::c

const char *vkk_element_kind_name(vkk_element_kind kind) {
  if (static_cast<unsigned>(kind) >= VKK_RECORD)
    return kind == VKK_RECORD ? "record" : nullptr;
  return vkkc::typeName(static_cast<vkkc::DataType::Kind>(kind)).data();
}
uint32_t vkk_element_kind_size(vkk_element_kind kind) {
  return static_cast<unsigned>(kind) < VKK_RECORD ? from_c(vkk_element_type{kind, 0}).size : 0;
}

vkk_error *vkk_array_create(const vkk_queue *queue, vkk_element_type type, const vkk_shape *shape,
                            unsigned flags, vkk_array **array) {
  return create(array, [&] {
    return vkk::Array(
        present(queue)->value, from_c(type), from_c(shape),
        {(flags & VKK_COLUMN_MAJOR) != 0 ? vkk::Order::column_major : vkk::Order::row_major,
         (flags & VKK_PINNED) != 0 ? vkk::Memory::pinned : vkk::Memory::device});
  });
}
vkk_error *vkk_array_queue(const vkk_array *array, vkk_queue **queue) {
  return create(queue, [&] { return present(array)->value.queue(); });
}
vkk_error *vkk_array_is_column_major(const vkk_array *array, bool *is_column_major) {
  return guarded([&] {
    *present(is_column_major) = present(array)->value.order() == vkk::Order::column_major;
  });
}
vkk_error *vkk_array_geometry(const vkk_array *array, vkk_geometry *geometry) {
  return guarded([&] {
    const vkk::Geometry &own = present(array)->value.geometry();
    *present(geometry) = {to_c(own.type), own.byte_offset, {own.shape.size()}};
    std::ranges::copy(own.shape, geometry->shape.extents);
    std::ranges::copy(own.byte_strides, geometry->byte_strides);
  });
}
vkk_error *vkk_array_data(const vkk_array *array, void **data) {
  return guarded([&] { *present(data) = present(array)->value.data(); });
}
vkk_error *vkk_array_address(const vkk_array *array, uint64_t *address) {
  return guarded([&] { *present(address) = present(array)->value.address(); });
}

vkk_error *vkk_array_sliced(const vkk_array *array, size_t axis, const int64_t *start,
                            const int64_t *stop, int64_t step, vkk_array **view) {
  auto bound = [](const int64_t *given) {
    return given != nullptr ? vkk::slice::bound(*given) : vkk::slice::bound(vkk::none);
  };
  return create(
      view, [&] { return present(array)->value.sliced(axis, {bound(start), bound(stop), step}); });
}
vkk_error *vkk_array_indexed(const vkk_array *array, size_t axis, int64_t index, vkk_array **view) {
  return create(view, [&] { return present(array)->value.indexed(axis, index); });
}
vkk_error *vkk_array_with_new_axis(const vkk_array *array, size_t axis, vkk_array **view) {
  return create(view, [&] { return present(array)->value.with_new_axis(axis); });
}
vkk_error *vkk_array_transposed(const vkk_array *array, vkk_array **view) {
  return create(view, [&] { return present(array)->value.transposed(); });
}
vkk_error *vkk_array_reshaped(const vkk_array *array, const vkk_shape *shape, vkk_array **view) {
  return create(view, [&] { return present(array)->value.reshaped(from_c(shape)); });
}
vkk_error *vkk_array_viewed(const vkk_array *array, const vkk_geometry *geometry,
                            vkk_array **view) {
  return create(view, [&] {
    vkk::Shape shape = from_c(&present(geometry)->shape);
    return present(array)->value.viewed({from_c(geometry->type), geometry->byte_offset, shape,
                                         std::span(geometry->byte_strides, shape.size())});
  });
}
vkk_error *vkk_array_on(const vkk_array *array, const vkk_queue *queue, vkk_array **view) {
  return create(view, [&] { return present(array)->value.on(present(queue)->value); });
}

vkk_error *vkk_array_upload(const vkk_array *array, const void *bytes, size_t size,
                            vkk_event **event) {
  return queue_work(event,
                    [&] { return present(array)->value.upload_bytes(bytes_at(bytes, size)); });
}
vkk_error *vkk_array_download(const vkk_array *array, void *bytes, size_t size) {
  return guarded(
      [&] { present(array)->value.download_bytes(list(static_cast<std::byte *>(bytes), size)); });
}
vkk_error *vkk_array_fill(const vkk_array *array, const void *element, vkk_event **event) {
  return queue_work(event, [&] {
    const vkk::Array &own = present(array)->value;
    return element != nullptr ? own.fill_bytes(bytes_at(element, own.type().size)) : own.zero();
  });
}
vkk_error *vkk_array_copy_from(const vkk_array *array, const vkk_array *source, vkk_event **event) {
  return queue_work(event, [&] { return present(array)->value.copy_from(present(source)->value); });
}
vkk_error *vkk_array_set_name(const vkk_array *array, const char *name) {
  return guarded([&] { present(array)->value.set_name(present(name)); });
}
void vkk_array_release(vkk_array *array) { delete array; }
