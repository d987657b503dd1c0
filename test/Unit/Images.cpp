// What only the C++ API reaches of images, uniform buffers and names. The bundle is built from
// test/Runtime/Inputs/images.cpp.
#include "Fixture.h"

#include <vkk/runtime_vulkan.h>

#include <set>

namespace {

struct Line {
  float start, step;
};

struct WithImages : Fixture {
  static constexpr vkk::ImageFormat format = vkk::ImageFormat::r32_float;

  Floats sampled(const vkk::Image& image, vkk::Sampler sampler = {}) const {
    Array found = Array::empty<float>(image.queue(), 4);
    kernel("sample_row").launch({.global = 4}, image, sampler, found);
    return found.to_vector<float>();
  }
};

/// Stands between an adopted device and its driver, as a debugger does.
struct Debugger {
  static inline PFN_vkGetInstanceProcAddr real = nullptr;
  static inline std::vector<std::string> labels;
  static inline std::set<std::pair<VkObjectType, std::string>> names;

  static VkResult name(VkDevice /*device*/, const VkDebugUtilsObjectNameInfoEXT* named) {
    names.emplace(named->objectType, named->pObjectName);
    return VK_SUCCESS;
  }
  static void begin(VkCommandBuffer /*commands*/, const VkDebugUtilsLabelEXT* label) {
    labels.emplace_back(label->pLabelName);
  }
  static void end(VkCommandBuffer /*commands*/) { labels.emplace_back("end"); }

  static PFN_vkVoidFunction find(VkInstance instance, const char* function) {
    std::string_view wanted = function;
    if (wanted == "vkSetDebugUtilsObjectNameEXT")
      return reinterpret_cast<PFN_vkVoidFunction>(name);
    if (wanted == "vkCmdBeginDebugUtilsLabelEXT")
      return reinterpret_cast<PFN_vkVoidFunction>(begin);
    return wanted == "vkCmdEndDebugUtilsLabelEXT" ? reinterpret_cast<PFN_vkVoidFunction>(end)
                                                  : real(instance, function);
  }
};

} // namespace

TEST_CASE_METHOD(WithImages, "an image's transfers and launches keep their order", "[images]") {
  vkk::Image image(queue, format, {2, 1}, {.layers = 2});
  image.upload(Floats{1, 3, 10, 30});
  CHECK(sampled(image.layer(1).on(device.queue(1))) == Floats{10, 10, 20, 30});
  kernel("paint").launch(device.queue(2), {.global = 2}, Line{4, 8}, image);
  CHECK(sampled(image.layer(0), {.edges = vkk::Sampler::repeat}) == Floats{8, 4, 8, 12});
  CHECK(image.to_vector<float>() == Floats{4, 12, 10, 30});
  CHECK_REFUSED("holds float32, not int32", image.to_vector<int>());
  CHECK_REFUSED("has 16 bytes", image.upload(Floats{1}));
  CHECK_REFUSED("copy queue takes no images", image.on(device.copy_queue()).zero());
  CHECK_REFUSED("takes an image, not an array",
                kernel("paint").launch({.global = 1}, Line{}, Array::empty<float>(queue, 1)));
  CHECK_REFUSED("takes a sampler, not a number",
                kernel("sample_row").launch({.global = 1}, image.layer(0), 1, 1));
}

TEST_CASE_METHOD(WithImages, "a uniform buffer is a value or an array", "[images]") {
  vkk::Image image(queue, format, {2, 1}), other(queue, format, {2, 1});
  Array line = Array::from(queue, std::array{Line{1, 2}});
  vkk::Graph graph(queue);
  graph.add(kernel("steepen"), {.global = 1}, line);
  std::size_t painting = graph.add(kernel("paint"), {.global = 2}, line, image);
  for (int round = 0; round < 3; ++round)
    graph.replay();
  graph.set(painting, "line", Line{5, 1});
  graph.set(painting, "to", other);
  graph.replay();
  CHECK(image.to_vector<float>() == Floats{1, 17});
  CHECK(other.to_vector<float>() == Floats{5, 6});
  Array lines = Array::zeros<Line>(queue, 2);
  CHECK_REFUSED("must have one element", kernel("paint").launch({.global = 1}, lines, image));
  CHECK_REFUSED("not at 8", kernel("paint").launch({.global = 1}, lines(1), image));
  CHECK_REFUSED(
      "both as numbers and as an array",
      kernel("steepen").launch({.global = 1, .global_from = Array::zeros<int>(queue, 1)}, line));
}

TEST_CASE_METHOD(WithImages, "levels side by side need no barrier", "[images-vulkan]") {
  vkk::Image image(queue, format, {4, 1}, {.levels = 2});
  queue.wait();
  std::uint64_t before = device.statistics().barriers;
  vkk::Graph graph(queue);
  graph.add(kernel("paint"), {.global = 4}, Line{1, 1}, image);
  graph.add(kernel("paint"), {.global = 2}, Line{7, 1}, image.level(1));
  graph.replay();
  CHECK(device.statistics().barriers == before);
  CHECK(image.level(1).to_vector<float>() == Floats{7, 8});
}

TEST_CASE_METHOD(WithImages, "an engine's image goes back to its layout", "[images-vulkan]") {
  // The validation layer knows each layout, and fails the test if a command finds another.
  vkk::VulkanHandles handles = vkk::vulkan_handles(device);
  vkk::Image own(queue, format, {2, 1});
  own.upload(Floats{2, 4}).wait();
  VkImageCreateInfo description{.imageType = VK_IMAGE_TYPE_2D,
                                .format = vkk::vulkan_format(format),
                                .extent = {2, 1, 1},
                                .mipLevels = 1,
                                .arrayLayers = 1,
                                .samples = VK_SAMPLE_COUNT_1_BIT,
                                .usage = VK_IMAGE_USAGE_SAMPLED_BIT};
  auto function = [&]<class Function>(Function* /*prototype*/, const char* name) {
    return reinterpret_cast<Function*>(handles.get_instance_proc_addr(handles.instance, name));
  };
  VkCommandPool pool = VK_NULL_HANDLE;
  VkCommandPoolCreateInfo pool_info{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0,
                                    handles.queue_family};
  function(PFN_vkCreateCommandPool(), "vkCreateCommandPool")(handles.device, &pool_info, nullptr,
                                                             &pool);
  VkCommandBufferAllocateInfo wanted{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool,
                                     VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  VkCommandBuffer commands = VK_NULL_HANDLE;
  function(PFN_vkAllocateCommandBuffers(), "vkAllocateCommandBuffers")(handles.device, &wanted,
                                                                       &commands);
  VkCommandBufferBeginInfo start{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  function(PFN_vkBeginCommandBuffer(), "vkBeginCommandBuffer")(commands, &start);
  constexpr VkImageLayout for_sampling = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
  VkImageMemoryBarrier change{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                              .oldLayout = VK_IMAGE_LAYOUT_GENERAL,
                              .newLayout = for_sampling,
                              .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                              .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                              .image = vkk::vulkan_image(own),
                              .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
  function(PFN_vkCmdPipelineBarrier(), "vkCmdPipelineBarrier")(
      commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
      nullptr, 0, nullptr, 1, &change);
  function(PFN_vkEndCommandBuffer(), "vkEndCommandBuffer")(commands);
  VkSubmitInfo work{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                    .commandBufferCount = 1,
                    .pCommandBuffers = &commands};
  function(PFN_vkQueueSubmit(), "vkQueueSubmit")(handles.queue, 1, &work, VK_NULL_HANDLE);
  function(PFN_vkQueueWaitIdle(), "vkQueueWaitIdle")(handles.queue);
  function(PFN_vkDestroyCommandPool(), "vkDestroyCommandPool")(handles.device, pool, nullptr);

  auto adopt = [&] { return vkk::adopt_image(queue, change.image, description, for_sampling); };
  CHECK(sampled(adopt()) == Floats{2, 2, 3, 4});
  CHECK_ERROR(unsupported, "as a storage image",
              kernel("paint").launch({.global = 2}, Line{}, adopt()));
  CHECK_ERROR(unsupported, "cannot be copied from", adopt().to_vector<float>());
  description.usage |= VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
  vkk::Image adopted = adopt();
  kernel("paint").launch({.global = 2}, Line{6, 2}, adopt()).wait();
  CHECK(sampled(adopted) == Floats{6, 6, 7, 8});
  CHECK(adopted.to_vector<float>() == Floats{6, 8});
  CHECK(sampled(adopted) == Floats{6, 6, 7, 8});
}

TEST_CASE_METHOD(WithImages, "a debugger sees kernels and arrays by name", "[images-vulkan]") {
  ScopedVariable labels("VKK_LABELS", "1");
  vkk::VulkanHandles handles = vkk::vulkan_handles(device);
  Debugger::real = std::exchange(handles.get_instance_proc_addr, Debugger::find);
  vkk::Device watched = vkk::adopt_device(handles, device.info().features);
  vkk::Image image(watched.queue(), format, {2, 1});
  image.set_name("shadows");
  image.zero();
  CHECK(sampled(image) == Floats(4));
  CHECK(Debugger::labels == std::vector<std::string>{"sample_row", "end"});
  CHECK(Debugger::names.contains({VK_OBJECT_TYPE_IMAGE, "shadows"}));
  CHECK(Debugger::names.contains({VK_OBJECT_TYPE_BUFFER, "sample_row.to"}));
  CHECK(Debugger::names.contains({VK_OBJECT_TYPE_PIPELINE, "sample_row"}));
  CHECK(!Debugger::names.contains({VK_OBJECT_TYPE_IMAGE, "sample_row.from"}));
}
