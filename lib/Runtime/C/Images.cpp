// The C API's images and samplers.
#include "C/Handles.h"

using namespace vkk::runtime::c;

vkk::Sampler vkk::runtime::c::from_c(const vkk_sampler &sampler) {
  auto filter = [](const vkk_filter &given) {
    if (number_of(given) > VKK_NEAREST)
      refuse("there is no filter ", number_of(given));
    return given == VKK_LINEAR ? Sampler::linear : Sampler::nearest;
  };
  auto edge = [&](int axis) {
    if (number_of(sampler.edges[axis]) > VKK_BORDER)
      refuse("there is no edge ", number_of(sampler.edges[axis]));
    return static_cast<Sampler::Edge>(sampler.edges[axis]);
  };
  return {filter(sampler.filter),
          {edge(0), edge(1), edge(2)},
          filter(sampler.level_filter),
          !sampler.counts_texels};
}

vkk_error *vkk_image_create(const vkk_queue *queue, const vkk_image_description *description,
                            vkk_image **image) {
  return create(image, [&] {
    auto [format, size, layers, levels, cube] = *present(description);
    return vkk::Image(present(queue)->value, vkk::format_named(present(format)), from_c(size),
                      {layers != 0 ? layers : 1, levels != 0 ? levels : 1, cube});
  });
}
vkk_error *vkk_image_describe(const vkk_image *image, vkk_image_description *description) {
  return guarded([&] {
    const vkk::Image &own = present(image)->value;
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the names are literals.
    *present(description) = {vkk::format_name(own.format()).data(),
                             {own.rank(), {own.extent(0), own.extent(1), own.extent(2)}},
                             own.layers(),
                             own.levels(),
                             own.is_cube()};
  });
}
vkk_error *vkk_image_levels(const vkk_image *image, int32_t first, int32_t count,
                            vkk_image **part) {
  return create(part, [&] { return present(image)->value.level(first, count); });
}
vkk_error *vkk_image_layers(const vkk_image *image, int32_t first, int32_t count,
                            vkk_image **part) {
  return create(part, [&] { return present(image)->value.layer(first, count); });
}
vkk_error *vkk_image_on(const vkk_image *image, const vkk_queue *queue, vkk_image **part) {
  return create(part, [&] { return present(image)->value.on(present(queue)->value); });
}
vkk_error *vkk_image_upload(const vkk_image *image, const void *bytes, size_t size,
                            vkk_event **event) {
  return queue_work(event,
                    [&] { return present(image)->value.upload_bytes(bytes_at(bytes, size)); });
}
vkk_error *vkk_image_download(const vkk_image *image, void *bytes, size_t size) {
  return guarded(
      [&] { present(image)->value.download_bytes(list(static_cast<std::byte *>(bytes), size)); });
}
vkk_error *vkk_image_copy_from(const vkk_image *image, const vkk_array *texels, vkk_event **event) {
  return queue_work(event, [&] { return present(image)->value.copy_from(present(texels)->value); });
}
vkk_error *vkk_image_copy_to(const vkk_image *image, const vkk_array *texels, vkk_event **event) {
  return queue_work(event, [&] { return present(image)->value.copy_to(present(texels)->value); });
}
vkk_error *vkk_image_zero(const vkk_image *image, vkk_event **event) {
  return queue_work(event, [&] { return present(image)->value.zero(); });
}
vkk_error *vkk_image_set_name(const vkk_image *image, const char *name) {
  return guarded([&] { present(image)->value.set_name(present(name)); });
}
void vkk_image_release(vkk_image *image) { delete image; }
