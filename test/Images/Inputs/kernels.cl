// The ways in which OpenCL C programs write their samplers.
__constant sampler_t clamped =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
const sampler_t bordered = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;

#ifndef __IMAGE_SUPPORT__
#error "programs test for this"
#endif

float4 neighbour(read_only image2d_t from, sampler_t with, int2 at) {
  return read_imagef(from, with, at);
}

kernel void differences(read_only image2d_t from, write_only image2d_t to) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(to, at, neighbour(from, clamped, at + (int2)(1, 0)) - read_imagef(from, at));
}

kernel void sample(image2d_t flat, image3d_t volume, image2d_array_t layered, sampler_t with,
                   global const float4* places, global float4* to) {
  const sampler_t repeated = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
  size_t i = get_global_id(0);
  to[4 * i] = read_imagef(flat, with, places[i].xy);
  to[4 * i + 1] = read_imagef(flat, bordered, 3 * places[i].xy);
  to[4 * i + 2] = read_imagef(volume, repeated, places[i]);
  to[4 * i + 3] = read_imagef(layered, repeated, places[i]);
}

kernel void integers(image1d_t from, write_only image2d_t to, global int* facts) {
  int x = get_global_id(0);
  write_imagei(to, (int2)(x, 1), -convert_int4(read_imageui(from, clamped, x)));
  vstore2(get_image_dim(to), 0, facts);
  facts[2] = get_image_width(from);
  facts[3] = get_image_channel_order(from) == CLK_RG;
  facts[4] = get_image_channel_data_type(to) == CLK_SIGNED_INT8;
}
