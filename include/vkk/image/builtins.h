// The image operations that vkkc itself provides.
#pragma once

namespace vkk::builtin {

/// The kind of image that an operation is for.
constexpr int image_form(int rank, bool is_layered, bool is_cube) {
  return rank | (is_layered ? 4 : 0) | (is_cube ? 8 : 0);
}

#ifdef __VKKC__

#define VKK_BUILTIN(name) noexcept __asm__("vkk.image." name)

/// True in Vulkan's variants of a kernel. In the others an image is a buffer, and the operations
/// below must not be reached.
bool has_images() VKK_BUILTIN("exists");

template <class Channel> using channels = Channel __attribute__((ext_vector_type(4)));

// `form` is a constant. An image or a sampler is named by its position among the kernel's
// parameters. A layer's number follows the coordinates that the image has, and all are in range.
#define VKK_TEXEL_BUILTINS(Channel, suffix)                                                        \
  channels<Channel> load_##suffix(int form, int image, int x, int y, int z)                        \
      VKK_BUILTIN("load." #suffix);                                                                \
  channels<Channel> fetch_##suffix(int form, int image, int x, int y, int z, int level)            \
      VKK_BUILTIN("fetch." #suffix);                                                               \
  void store(int form, int image, int x, int y, int z, Channel red, Channel green, Channel blue,   \
             Channel alpha) VKK_BUILTIN("store." #suffix)
VKK_TEXEL_BUILTINS(float, f32);
VKK_TEXEL_BUILTINS(int, i32);
VKK_TEXEL_BUILTINS(unsigned, u32);
#undef VKK_TEXEL_BUILTINS

channels<float> sample(int form, int image, int sampler, float x, float y, float z, float level)
    VKK_BUILTIN("sample.f32");
/// `channel` is a constant.
channels<float> gather(int form, int image, int sampler, float x, float y, float z, int channel)
    VKK_BUILTIN("gather.f32");

#undef VKK_BUILTIN

#endif

} // namespace vkk::builtin
