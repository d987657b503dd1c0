// The C API's images, samplers and ranges from an array.
#include "CChecks.h"

#include <vulkan/vulkan_core.h>

static void test_adoption(const vkk_queue* queue, const vkk_image* own) {
  void* handle;
  vkk_image* adopted;
  vkk_image_description found;
  VkImageCreateInfo description = {.imageType = VK_IMAGE_TYPE_2D,
                                   .format = VK_FORMAT_R32_SFLOAT,
                                   .extent = {4, 2, 1},
                                   .mipLevels = 2,
                                   .arrayLayers = 3,
                                   .samples = VK_SAMPLE_COUNT_1_BIT};
  OK(vkk_image_vulkan_image(own, &handle));
  OK(vkk_adopt_image(queue, handle, &description, VK_IMAGE_LAYOUT_GENERAL, &adopted));
  OK(vkk_image_describe(adopted, &found));
  EXPECT(strcmp(found.format, "r32_float") == 0 && found.levels == 2 && found.layers == 3);
  vkk_image_release(adopted);
}

static void test_sampling(const vkk_queue* queue, const vkk_kernel* kernel, const vkk_image* image,
                          const vkk_array* found) {
  vkk_parameter_2 parameter;
  OK(vkk_kernel_parameter_sized(kernel, 0, &parameter.base, sizeof parameter));
  EXPECT(parameter.base.kind == VKK_TEXTURE && parameter.base.rank == 2 && !parameter.layered);
  EXPECT(vkk_kernel_get_info(kernel)->parameters[1].kind == VKK_SAMPLER);

  vkk_array* count;
  OK(vkk_array_create(queue, int32, &(vkk_shape){0, {0}}, 0, &count));
  OK(vkk_array_set_name(count, "count"));
  OK(vkk_array_fill(count, &(int){1}, NULL));
  vkk_sampler sampler = {.edges = {VKK_REPEAT}};
  vkk_argument arguments[] = {{.kind = VKK_ARGUMENT_IMAGE, .value.image = image},
                              {.kind = VKK_ARGUMENT_SAMPLER, .value.sampler = &sampler},
                              array(found)};
  vkk_launch_2 launch = {.global_from = count};
  vkk_sized_call call = {&launch.base, sizeof launch, arguments, sizeof *arguments, 3};
  OK(vkk_kernel_launch_sized(kernel, NULL, &call, NULL));
  sampler.filter = (vkk_filter)7;
  FAILS(VKK_INVALID_ARGUMENT, "no filter 7", vkk_kernel_launch_sized(kernel, NULL, &call, NULL));
  vkk_array_release(count);
}

void test_images(const vkk_device* device, const vkk_queue* queue, const char* folder) {
  vkk_bundle* bundle;
  vkk_kernel* kernel;
  vkk_image *whole, *level, *layer, *row;
  vkk_array* pair;
  float texels[2];
  OK(vkk_bundle_load(folder, &bundle));
  OK(vkk_bundle_kernel(bundle, "sample_row", &kernel));
  FAILS(VKK_INVALID_ARGUMENT, "no image format",
        vkk_image_create(queue, &(vkk_image_description){.format = "grey"}, &whole));
  OK(vkk_image_create(queue, &(vkk_image_description){"r32_float", {2, {4, 2}}, 3, 2, false},
                      &whole));
  OK(vkk_image_set_name(whole, "whole"));
  OK(vkk_image_zero(whole, NULL));
  OK(vkk_image_levels(whole, 1, 1, &level));
  OK(vkk_image_layers(level, 2, 1, &layer));
  OK(vkk_image_on(layer, queue, &row));
  OK(vkk_image_upload(row, (float[]){2, 6}, sizeof texels, NULL));

  OK(vkk_array_create(queue, (vkk_element_type){VKK_FLOAT32, 0}, &(vkk_shape){1, {2}}, 0, &pair));
  OK(vkk_image_copy_to(row, pair, NULL));
  test_sampling(queue, kernel, row, pair);
  OK(vkk_image_copy_from(row, pair, NULL));
  OK(vkk_image_download(row, texels, sizeof texels));
  EXPECT(texels[0] == 4 && texels[1] == 6);
  if (vkk_device_get_info(device)->backend == VKK_VULKAN)
    test_adoption(queue, whole);

  vkk_array_release(pair);
  vkk_image_release(whole);
  vkk_image_release(level);
  vkk_image_release(layer);
  vkk_image_release(row);
  vkk_kernel_release(kernel);
  vkk_bundle_release(bundle);
}
