// Records a frame into an engine's own command buffer, and draws it in the engine's own image. The
// device culls lamps against a depth pyramid and draws those that are left, so the host never
// learns their number until it prints it.
//
//   culling-engine PICTURE.ppm [--no-culling]
#include "gpu.h"
#include "scene.h"

#include <frame_kernels.h>
#include <vkk/runtime_vulkan.h>

#include <fstream>
#include <iostream>
#include <numeric>
#include <random>

namespace {

using vkk::Array;
using vkk::Image;
using vkk::ImageFormat;
using vkk::Sampler;

constexpr int width = 512, height = 256, lamp_count = 1500;
constexpr Scene scene{{width / 2, height / 2},
                      300,
                      {{{-7, -4}, {-2.5F, 2.5F}, 9, 0.08F},
                       {{-1, -5}, {9, -0.5F}, 12, 0.05F},
                       {{5, -6}, {10, 6}, 16, 0.03F}}};

std::vector<Lamp> scattered_lamps() {
  std::minstd_rand random; // NOLINT(cert-msc51-cpp): every run draws the same picture.
  auto between = [&](float low, float high) {
    return low + (high - low) * static_cast<float>(random() % 1024) / 1024;
  };
  std::vector<Lamp> lamps(lamp_count);
  for (Lamp& lamp : lamps)
    lamp = {{between(-40, 40), between(-18, 18), between(8, 45)},
            between(0.05F, 0.25F),
            {between(1, 9), between(0.5F, 4), between(0.1F, 3)}};
  return lamps;
}

class Frame {
public:
  Frame(const vkk::Queue& queue, bool culls)
      : culls_(culls), lamps_(Array::from(queue, scattered_lamps())),
        visible_(Array::empty<int>(queue, lamp_count)),
        sprites_(Array::from(queue, std::array{sprite_size, sprite_size, culls ? 0 : lamp_count})),
        nearest_lamps_(Array::empty<unsigned>(queue, {height, width})),
        pyramid_(queue, ImageFormat::r32_float, {width, height}, {.levels = 7}),
        colours_(queue, ImageFormat::rgba16_float, {width, height}, {.levels = 6}) {
    pyramid_.set_name("depth pyramid");
    std::vector<int> all(lamp_count);
    std::iota(all.begin(), all.end(), 0);
    visible_.upload(all);
  }

  void record(vkk::Recording& recording, const Image& screen) const {
    auto launch = [&](const char* name, const vkk::Launch& range, const auto&... arguments) {
      recording.launch(kernels::bundle().kernel(name), range, arguments...);
    };
    auto from_level = [&](const char* name, const Image& image, int from, int to, Sampler with) {
      launch(name, {image.level(to).size()}, image.level(from), with, image.level(to));
    };
    launch("draw_walls", {screen.size()}, scene, pyramid_, colours_, nearest_lamps_);
    for (int level = 1; level < pyramid_.levels(); ++level)
      from_level("reduce_depths", pyramid_, level - 1, level, {Sampler::nearest});
    if (culls_)
      launch("cull", {lamp_count}, scene, pyramid_, lamps_, visible_, sprites_);
    launch("draw_lamps", {.global_from = sprites_}, scene, pyramid_, lamps_, visible_,
           nearest_lamps_);
    launch("shade_lamps", {screen.size()}, lamps_, nearest_lamps_, colours_);
    for (int level = 1; level < colours_.levels(); ++level)
      from_level("shrink", colours_, level - 1, level, {Sampler::linear});
    for (int level = colours_.levels() - 2; level >= 1; --level)
      from_level("spread", colours_, level + 1, level, {Sampler::linear});
    launch("finish", {screen.size()}, colours_.level(0), colours_.level(1), Sampler(), screen);
  }

  int lamps_drawn() const { return sprites_.to_vector<int>()[2]; }

private:
  bool culls_;
  Array lamps_, visible_, sprites_, nearest_lamps_;
  Image pyramid_, colours_;
};

/// The engine's own commands, before and after the runtime's.
void make_ready_for_copies(VkCommandBuffer commands, VkImage image) {
  VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                               .newLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                               .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                               .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                               .image = image,
                               .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1, &barrier);
}

void copy_to_host(VkCommandBuffer commands, VkImage image, VkBuffer buffer) {
  VkBufferImageCopy whole{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                          .imageExtent = {width, height, 1}};
  vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, buffer, 1, &whole);
  VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                          VK_ACCESS_HOST_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_HOST_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 1, &barrier,
                       0, nullptr, 0, nullptr);
}

void save(const char* path, const char* texels) {
  std::ofstream file(path, std::ios::binary);
  file << "P6 " << width << ' ' << height << " 255\n";
  for (std::size_t texel = 0; texel < std::size_t{width} * height; ++texel)
    file.write(texels + 4 * texel, 3);
  if (!file.flush())
    throw std::runtime_error(std::string("cannot write ") + path);
}

} // namespace

int main(int count, char** arguments) try {
  bool culls = count == 2;
  if (!culls && (count != 3 || std::string_view(arguments[2]) != "--no-culling"))
    throw std::runtime_error("usage: culling-engine PICTURE.ppm [--no-culling]");

  VkPhysicalDeviceTimelineSemaphoreFeatures timeline{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TIMELINE_SEMAPHORE_FEATURES, nullptr, VK_TRUE};
  VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &timeline};
  features.features.shaderStorageImageReadWithoutFormat = VK_TRUE;
  features.features.shaderStorageImageWriteWithoutFormat = VK_TRUE;
  Gpu gpu(&features);
  VkImageCreateInfo description{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                .imageType = VK_IMAGE_TYPE_2D,
                                .format = VK_FORMAT_R8G8B8A8_UNORM,
                                .extent = {width, height, 1},
                                .mipLevels = 1,
                                .arrayLayers = 1,
                                .samples = VK_SAMPLE_COUNT_1_BIT,
                                .usage =
                                    VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
  VkImage target = gpu.image(description);
  MappedBuffer picture = gpu.buffer(VkDeviceSize{4} * width * height);

  vkk::Device device = vkk::adopt_device(
      {vkGetInstanceProcAddr, gpu.instance, gpu.physical, gpu.device, gpu.queue, gpu.family,
       VK_API_VERSION_1_2},
      std::vector<std::string>{"timelineSemaphore", "shaderStorageImageReadWithoutFormat",
                               "shaderStorageImageWriteWithoutFormat"});
  Image screen =
      vkk::adopt_image(device.queue(), target, description, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
  Frame frame(device.queue(), culls);
  std::optional<vkk::Recording> recording;
  gpu.run([&](VkCommandBuffer commands) {
    make_ready_for_copies(commands, target);
    frame.record(recording.emplace(device, commands), screen);
    copy_to_host(commands, target, picture.handle);
  });
  if (recording)
    recording->finish();

  save(arguments[1], static_cast<const char*>(picture.data));
  std::cout << "drew " << frame.lamps_drawn() << " of " << lamp_count << " lamps on "
            << gpu.properties.deviceName << '\n';
} catch (const std::exception& error) {
  std::cerr << "culling-engine: " << error.what() << '\n';
  return 1;
}
