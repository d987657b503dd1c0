#include "Vulkan/VulkanImage.h"

#include "Platform/Message.h"
#include "Platform/Process.h"
#include <vkk/runtime_vulkan.h>

#include <algorithm>

namespace vkk::runtime::vulkan {
namespace {

using FormatPair = std::pair<ImageFormat, VkFormat>;
#define VKK_PAIR(name, channels, bytes, numbers, order, vulkan)                                    \
  FormatPair{ImageFormat::name, VK_FORMAT_##vulkan},
constexpr std::array format_pairs{VKK_IMAGE_FORMATS(VKK_PAIR)};
#undef VKK_PAIR

bool has_depth(VkFormat format) {
  return format >= VK_FORMAT_D16_UNORM && format <= VK_FORMAT_D32_SFLOAT_S8_UINT &&
         format != VK_FORMAT_S8_UINT;
}

ImageFormat own_format(VkFormat format) {
  if (auto found = std::ranges::find(format_pairs, format, &FormatPair::second);
      found != format_pairs.end())
    return found->first;
  bool is_compressed =
      format >= VK_FORMAT_BC1_RGB_UNORM_BLOCK && format <= VK_FORMAT_ASTC_12x12_SRGB_BLOCK;
  if (!is_compressed && !has_depth(format) && format != VK_FORMAT_E5B9G9R9_UFLOAT_PACK32)
    fail(ErrorCode::unsupported, "the runtime does not know images of VkFormat ",
         static_cast<int>(format));
  return ImageFormat::opaque;
}

ImageShape shape_of(const VkImageCreateInfo &description) {
  if (description.samples != VK_SAMPLE_COUNT_1_BIT)
    fail(ErrorCode::unsupported, "a kernel cannot use an image with several samples");
  Size3 size(description.extent.width, description.extent.height, description.extent.depth);
  size.dimensions = static_cast<unsigned>(description.imageType) + 1;
  bool is_cube = (description.flags & VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT) != 0 &&
                 description.arrayLayers % 6 == 0;
  return ImageShape::checked(own_format(description.format), size,
                             {static_cast<int>(description.arrayLayers),
                              static_cast<int>(description.mipLevels), is_cube});
}

ImageAbilities abilities_of(const VulkanDriver &driver, const VkImageCreateInfo &description) {
  VkFormatProperties3 newer{VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_3};
  bool tells_all = driver.physical.api_version >= VK_API_VERSION_1_3;
  VkFormatProperties2 older{VK_STRUCTURE_TYPE_FORMAT_PROPERTIES_2, tells_all ? &newer : nullptr};
  driver.instance.vk.vkGetPhysicalDeviceFormatProperties2(driver.physical.handle,
                                                          description.format, &older);
  bool is_linear = description.tiling == VK_IMAGE_TILING_LINEAR;
  VkFormatFeatureFlags2 features =
      is_linear ? older.formatProperties.linearTilingFeatures | newer.linearTilingFeatures
                : older.formatProperties.optimalTilingFeatures | newer.optimalTilingFeatures;
  ImageFormat format = own_format(description.format);
  // The features for images without a format promise this of the formats that SPIR-V can name.
  if (!tells_all && detail::order_of(format) == detail::channel_order::red_first)
    features |= VK_FORMAT_FEATURE_2_STORAGE_READ_WITHOUT_FORMAT_BIT |
                VK_FORMAT_FEATURE_2_STORAGE_WRITE_WITHOUT_FORMAT_BIT;
  auto has = [&](VkImageUsageFlags usage, VkFormatFeatureFlags2 needed) {
    return (description.usage & usage) != 0 && (features & needed) == needed &&
           (format != ImageFormat::opaque || usage == VK_IMAGE_USAGE_SAMPLED_BIT);
  };
  constexpr VkFormatFeatureFlags2 storage = VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT;
  return {has(VK_IMAGE_USAGE_SAMPLED_BIT, VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT),
          has(VK_IMAGE_USAGE_SAMPLED_BIT, VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT),
          has(VK_IMAGE_USAGE_STORAGE_BIT,
              storage | VK_FORMAT_FEATURE_2_STORAGE_READ_WITHOUT_FORMAT_BIT),
          has(VK_IMAGE_USAGE_STORAGE_BIT,
              storage | VK_FORMAT_FEATURE_2_STORAGE_WRITE_WITHOUT_FORMAT_BIT),
          has(VK_IMAGE_USAGE_TRANSFER_DST_BIT, VK_FORMAT_FEATURE_TRANSFER_DST_BIT),
          has(VK_IMAGE_USAGE_TRANSFER_SRC_BIT, VK_FORMAT_FEATURE_TRANSFER_SRC_BIT)};
}

void check_limits(const VulkanDriver &driver, const VkImageCreateInfo &wanted,
                  const ImageShape &shape) {
  VkImageFormatProperties most{};
  if (driver.instance.vk.vkGetPhysicalDeviceImageFormatProperties(
          driver.physical.handle, wanted.format, wanted.imageType, wanted.tiling, wanted.usage,
          wanted.flags, &most) != VK_SUCCESS)
    fail(ErrorCode::unsupported, driver.info.name, " has no images of ", format_name(shape.format),
         " and of rank ", shape.rank);
  auto [width, height, depth] = most.maxExtent;
  if (wanted.extent.width > width || wanted.extent.height > height || wanted.extent.depth > depth ||
      wanted.arrayLayers > most.maxArrayLayers || wanted.mipLevels > most.maxMipLevels ||
      static_cast<std::uint64_t>(shape.layers * shape.layer_bytes()) > most.maxResourceSize)
    fail(ErrorCode::unsupported, "such an image on ", driver.info.name, " has at most ", width, "x",
         height, "x", depth, " texels, ", most.maxArrayLayers, " layers, ", most.maxMipLevels,
         " levels and ", most.maxResourceSize, " bytes");
}

VkSamplerAddressMode address_mode(Sampler::Edge edge) {
  return std::array{VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, VK_SAMPLER_ADDRESS_MODE_REPEAT,
                    VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
                    VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER}[edge];
}

} // namespace

VulkanImage::VulkanImage(const VulkanDriver &driver, VkImage image,
                         const VkImageCreateInfo &description, std::shared_ptr<void> memory)
    : image(image), format(description.format), shape(shape_of(description)),
      can(abilities_of(driver, description)), driver_(driver), memory_(std::move(memory)) {
  bytes = static_cast<std::uint64_t>(shape.layers * shape.layer_bytes());
  has_name = memory_ == nullptr; // That is for the engine to give.
}

VkImageAspectFlags VulkanImage::aspect() const {
  return has_depth(format) ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

VkImageSubresourceRange VulkanImage::whole() const {
  bool has_stencil = has_depth(format) && format > VK_FORMAT_S8_UINT;
  return {aspect() | (has_stencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0), 0, VK_REMAINING_MIP_LEVELS, 0,
          VK_REMAINING_ARRAY_LAYERS};
}

VkImageView VulkanImage::view(const ImagePart &part, vkkc::Argument::Layering layering) {
  Owned<VkImageView> &made = views_[{part, layering}];
  if (made != VK_NULL_HANDLE)
    return made;
  auto type = static_cast<VkImageViewType>(shape.rank - 1);
  if (layering == vkkc::Argument::Layering::Cube)
    type = VK_IMAGE_VIEW_TYPE_CUBE;
  else if (layering == vkkc::Argument::Layering::Array)
    type = shape.rank == 1 ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_2D_ARRAY;
  // An engine's image may have usages that only its views in other formats allow.
  VkImageViewUsageCreateInfo usage{VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO};
  usage.usage = (can.samples ? VK_IMAGE_USAGE_SAMPLED_BIT : 0) |
                (can.loads || can.stores ? VK_IMAGE_USAGE_STORAGE_BIT : 0);
  auto word = [](int number) { return static_cast<std::uint32_t>(number); };
  made = {driver_.device, driver_.vk.vkCreateImageView, driver_.vk.vkDestroyImageView,
          VkImageViewCreateInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                .pNext = &usage,
                                .image = image,
                                .viewType = type,
                                .format = format,
                                .subresourceRange = {aspect(), word(part.first_level),
                                                     word(part.levels), word(part.first_layer),
                                                     word(part.layers)}},
          "make a view of an image"};
  return made;
}

std::shared_ptr<Buffer> VulkanDriver::make_image(const ImageShape &shape, ImageAbilities &can) {
  auto word = [](int number) { return static_cast<std::uint32_t>(number); };
  std::vector<std::uint32_t> families = queue_families();
  VkImageCreateInfo wanted{
      .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
      .flags = word(shape.is_cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0),
      .imageType = static_cast<VkImageType>(shape.rank - 1),
      .format = vulkan_format(shape.format),
      .extent = {word(shape.size[0]), word(shape.size[1]), word(shape.size[2])},
      .mipLevels = word(shape.levels),
      .arrayLayers = word(shape.layers),
      .samples = VK_SAMPLE_COUNT_1_BIT,
      .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
               VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT,
      .sharingMode = families.size() == 1 ? VK_SHARING_MODE_EXCLUSIVE : VK_SHARING_MODE_CONCURRENT,
      .queueFamilyIndexCount = static_cast<std::uint32_t>(families.size()),
      .pQueueFamilyIndices = families.data()};
  can = abilities_of(*this, wanted);
  if (!can.loads && !can.stores)
    wanted.usage &= ~VK_IMAGE_USAGE_STORAGE_BIT;
  check_limits(*this, wanted, shape);
  auto [handle, memory] = allocator(false).allocate(wanted);
  return make_driver_owner<VulkanImage>(*this, *this, handle, wanted, std::move(memory));
}

std::shared_ptr<VulkanImage> VulkanDriver::adopt(VkImage handle,
                                                 const VkImageCreateInfo &description) {
  if (std::shared_ptr<VulkanImage> known = adopted_images_[handle].lock())
    return known;
  std::erase_if(adopted_images_, [](const auto &entry) { return entry.second.expired(); });
  auto image = make_driver_owner<VulkanImage>(*this, *this, handle, description);
  adopted_images_[handle] = image;
  return image;
}

VkSampler VulkanDriver::sampler(std::uint32_t code) const {
  Sampler wanted = Sampler::from_code(code);
  if (!wanted.normalized)
    wanted.level_filter = Sampler::nearest;
  Owned<VkSampler> &made = samplers_[wanted.code()];
  if (made != VK_NULL_HANDLE)
    return made;
  VkFilter filter = wanted.filter == Sampler::linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
  made = {device, vk.vkCreateSampler, vk.vkDestroySampler,
          VkSamplerCreateInfo{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                              .magFilter = filter,
                              .minFilter = filter,
                              .mipmapMode = wanted.level_filter == Sampler::linear
                                                ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                              .addressModeU = address_mode(wanted.edges.x),
                              .addressModeV = address_mode(wanted.edges.y),
                              .addressModeW = address_mode(wanted.edges.z),
                              .maxLod = wanted.normalized ? VK_LOD_CLAMP_NONE : 0,
                              .borderColor = VK_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK,
                              .unnormalizedCoordinates = wanted.normalized ? VK_FALSE : VK_TRUE},
          "make a sampler"};
  return made;
}

} // namespace vkk::runtime::vulkan

VkFormat vkk::vulkan_format(ImageFormat format) {
  using namespace runtime::vulkan;
  auto found = std::ranges::find(format_pairs, format, &FormatPair::first);
  return found != format_pairs.end() ? found->second : VK_FORMAT_UNDEFINED;
}
