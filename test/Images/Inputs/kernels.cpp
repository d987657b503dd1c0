// Each kernel passes one operation's operands and results through arrays.
#include <vkk/image.h>

using namespace vkk;
using float2 = vec<float, 2>;
using float3 = vec<float, 3>;
using float4 = vec<float, 4>;

template <class T> [[vkk::kernel]] void read_texels(texture<T, 2> from, view<T, 2> to) {
  to(global_id(1), global_id(0)) = from.fetch(global_id(0), global_id(1));
}
template <class T> [[vkk::kernel]] void write_texels(view<const T, 2> from, image<T, 2> to) {
  to.store(global_id(0), global_id(1), from(global_id(1), global_id(0)));
}
VKK_EXPORT(read_f, read_texels<float4>);
VKK_EXPORT(read_i, read_texels<vec<int, 4>>);
VKK_EXPORT(read_u, read_texels<vec<unsigned, 4>>);
VKK_EXPORT(write_f, write_texels<float4>);
VKK_EXPORT(write_i, write_texels<vec<int, 4>>);
VKK_EXPORT(write_u, write_texels<vec<unsigned, 4>>);

/// The last number of a place is the level. Those before it are the coordinates, then the layer.
template <class Texture>
[[vkk::kernel]] void sample(Texture from, sampler with, const float4* places, float4* to) {
  auto [x, y, z, level] = places[global_id()];
  if constexpr (__is_same(Texture, texture<float4, 1>))
    to[global_id()] = from.sample(with, x, level);
  else if constexpr (__is_same(Texture, texture<float4, 2>))
    to[global_id()] = from.sample(with, {x, y}, level);
  else if constexpr (__is_same(Texture, texture_array<float4, 1>))
    to[global_id()] = from.sample(with, x, int(y), level);
  else if constexpr (__is_same(Texture, texture_array<float4, 2>))
    to[global_id()] = from.sample(with, {x, y}, int(z), level);
  else
    to[global_id()] = from.sample(with, {x, y, z}, level);
}
VKK_EXPORT(sample_1d, sample<texture<float4, 1>>);
VKK_EXPORT(sample_2d, sample<texture<float4, 2>>);
VKK_EXPORT(sample_3d, sample<texture<float4, 3>>);
VKK_EXPORT(sample_1d_array, sample<texture_array<float4, 1>>);
VKK_EXPORT(sample_2d_array, sample<texture_array<float4, 2>>);
VKK_EXPORT(sample_cube, sample<texture_cube<float4>>);

template <class T>
[[vkk::kernel]] void gather(texture<vec<T, 4>, 2> from, sampler with, int channel,
                            const float2* places, vec<T, 4>* gathered, vec<T, 4>* sampled) {
  gathered[global_id()] = from.gather(with, places[global_id()], channel);
  sampled[global_id()] = from.sample(with, places[global_id()]);
}
VKK_EXPORT(gather_f, gather<float>);
VKK_EXPORT(gather_i, gather<int>);

[[vkk::kernel]] void shift(image<const float, 2> from, int dx, int dy, image<float, 2> to) {
  vec at(int(global_id(0)), int(global_id(1)));
  to.store(at - vec(dx, dy), from.load(at + vec(dx, dy)) + 1);
}

[[vkk::kernel]] void halve(texture<float, 2> whole, int level, image<float, 2> to) {
  auto x = global_id(0), y = global_id(1);
  auto at = [&](int dx, int dy) { return whole.fetch(2 * x + dx, 2 * y + dy, level); };
  to.store(x, y, at(0, 0) + at(1, 0) + at(0, 1) + at(1, 1));
}

[[vkk::kernel]] void number(image<int, 3> volume, image_array<unsigned, 2> layered,
                            image_array<half, 1> rows) {
  auto x = global_id(0), y = global_id(1), z = global_id(2);
  volume.store(x, y, z, volume.load(x, y, z) - 100 * volume.extent(2) - x);
  layered.store(x, y, z, layered.load(x, y, z) + 100 * layered.layers() + z);
  if (z == 0)
    rows.store(x, y, half(0.5f * float(y) + float(rows.extent(1))));
}

[[gnu::noinline]] inline float middle_of(const texture<float, 2>& from, sampler with) {
  return from.sample(with, {0.5f, 0.75f});
}

[[vkk::kernel]] void choose(texture<float, 2> a, texture<float, 2> b, sampler first, sampler second,
                            image<float, 1> even, image<float, 1> odd) {
  auto i = global_id();
  texture<float, 2> both[] = {a, b};
  float found = middle_of(both[i / 2 % 2], i < 4 ? first : second) + 0 * middle_of(a, first);
  (i % 2 == 0 ? even : odd).store(i / 2, found);
}

[[vkk::kernel, vkk::workgroup_size(8)]] void reverse_groups(image<int, 1> values) {
  auto i = global_id();
  int own = values.load(i);
  barrier();
  values.store(i ^ 7, own);
  barrier();
  int neighbour = values.load(i ^ 1);
  barrier();
  values.store(i, neighbour);
}

struct [[gnu::packed]] Odd {
  char first;
  short second;
  int third;
};
struct Frame {
  float scale;
  unsigned char bytes[7];
  Odd odd[3];
  long long wide;
  float3 lights[200];
};

[[vkk::kernel]] void read_frame([[vkk::uniform_buffer]] Frame frame, vec<int, 4>* to) {
  auto i = global_id();
  const Odd& odd = frame.odd[i % 3];
  to[i] = {frame.scale * frame.lights[199 - i].y, frame.bytes[i % 7], odd.second + odd.third,
           frame.wide >> 30};
}

[[vkk::kernel]] void change_copy([[vkk::uniform_buffer, vkk::binding(1, 3)]] vec<int, 4> numbers,
                                 int* to) {
  numbers[global_id()] += 10;
  to[global_id()] = sum(numbers);
}
