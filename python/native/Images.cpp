// Images. Their texels come and go through arrays.
#include "Bindings.h"

namespace vkk::python {

void bind_images(nb::module_ &module) {
  using Numbers = std::vector<std::int64_t>;
  nb::class_<Image>(module, "Image")
      .def_static(
          "allocate",
          [](const Queue &queue, std::string_view format, const Numbers &size, int layers,
             int levels, bool cube) {
            return Image(queue, format_named(format), size3_of(size), {layers, levels, cube});
          },
          "queue"_a, "format"_a, "size"_a, "layers"_a, "levels"_a, "cube"_a, WithoutGil())
      .def_static(
          "of",
          [](const Storage &texels, unsigned rank, bool layered, bool cube, int levels,
             std::optional<std::string_view> format, bool integers) {
            return Image::from(texels.array,
                               {rank, layered, cube, levels,
                                format ? std::optional(format_named(*format)) : std::nullopt,
                                integers});
          },
          "texels"_a, "rank"_a, "layered"_a, "cube"_a, "levels"_a, "format"_a.none(), "integers"_a,
          WithoutGil())
      .def_static(
          "channel_of",
          [](std::string_view format) { return channel_type(format_named(format)).name(); },
          "format"_a)
      .def_prop_ro("format", [](const Image &self) { return format_name(self.format()); })
      .def_prop_ro("size",
                   [](const Image &self) {
                     Size3 size = self.size();
                     return Numbers(size.numbers.begin(), size.numbers.begin() + size.dimensions);
                   })
      .def_prop_ro("shape",
                   [](const Image &self) {
                     Shape shape = self.shape();
                     return Numbers(shape.begin(), shape.end());
                   })
      .def_prop_ro("layers", &Image::layers)
      .def_prop_ro("levels", &Image::levels)
      .def("level", &Image::level, "first"_a, "count"_a)
      .def("layer", &Image::layer, "first"_a, "count"_a)
      .def("zero", &Image::zero, WithoutGil())
      .def(
          "copy_from",
          [](const Image &self, const Storage &texels) { return self.copy_from(texels.array); },
          "texels"_a, WithoutGil())
      .def(
          "copy_to",
          [](const Image &self, const Storage &texels) { return self.copy_to(texels.array); },
          "texels"_a, WithoutGil());
}

} // namespace vkk::python
