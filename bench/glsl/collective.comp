#version 460
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

#define ID gl_LocalInvocationID.x
#define GROUP gl_WorkGroupID.x
#define SIZE gl_WorkGroupSize.x
#define RANGE (gl_NumWorkGroups.x * SIZE)

// Each subgroup publishes its part, and then reduces all the parts. Subgroups have 4 lanes or more.
#define REDUCTION(name, type, over_subgroup, combined, neutral)                                    \
  shared type name##_parts[(SIZE + 3) / 4];                                                        \
  type name(type own) {                                                                            \
    own = over_subgroup(own);                                                                      \
    if (subgroupElect()) name##_parts[gl_SubgroupID] = own;                                        \
    barrier();                                                                                     \
    own = neutral;                                                                                 \
    for (uint k = gl_SubgroupInvocationID; k < gl_NumSubgroups; k += gl_SubgroupSize) {            \
      type part = name##_parts[k];                                                                 \
      own = combined;                                                                              \
    }                                                                                              \
    return over_subgroup(own);                                                                     \
  }
REDUCTION(real_sum, float, subgroupAdd, own + part, 0)
REDUCTION(integer_sum, uint, subgroupAdd, own + part, 0)
REDUCTION(largest, float, subgroupMax, max(own, part), uintBitsToFloat(0xFF800000u))

#if defined(sum_parts) || defined(dot_parts)
ARGUMENTS { uint n; };
INPUT(0, vec4, a);
#ifdef sum_parts
OUTPUT(1, float, parts);
#define TERM a[i]
#else
INPUT(1, vec4, b);
OUTPUT(2, float, parts);
#define TERM a[i] * b[i]
#endif

void main() {
  vec4 own = vec4(0);
  for (uint i = gl_GlobalInvocationID.x; i < n; i += RANGE) own += TERM;
  float total = real_sum(own.x + own.y + own.z + own.w);
  if (ID == 0) parts[GROUP] = total;
}

#elif defined(clear_counts)
ARGUMENTS { uint n; };
OUTPUT(0, uint, counts);

void main() {
  if (gl_GlobalInvocationID.x < n) counts[gl_GlobalInvocationID.x] = 0;
}

#elif defined(histogram)
ARGUMENTS { uint n; };
INPUT(0, uvec4, bytes);
OUTPUT(1, uint, counts);
shared uint own[256];

void main() {
  for (uint bin = ID; bin < own.length(); bin += SIZE) own[bin] = 0;
  barrier();
  for (uint i = gl_GlobalInvocationID.x; i < n; i += RANGE) {
    uvec4 words = bytes[i];
    [[unroll]] for (uint k = 0; k < 16; k++) atomicAdd(own[words[k / 4] >> k % 4 * 8 & 255], 1);
  }
  barrier();
  for (uint bin = ID; bin < own.length(); bin += SIZE) atomicAdd(counts[bin], own[bin]);
}

#elif defined(sum_chunks)
ARGUMENTS { uint chunk_length; };
INPUT(0, uvec4, values);
OUTPUT(1, uint, totals);

void main() {
  uint own = 0;
  for (uint k = ID; k < chunk_length; k += SIZE) {
    uvec4 four = values[GROUP * chunk_length + k];
    own += four.x + four.y + four.z + four.w;
  }
  own = integer_sum(own);
  if (ID == 0) totals[GROUP] = own;
}

#elif defined(scan_chunks)
ARGUMENTS { uint chunk_length; };
INPUT(0, uvec4, values);
INPUT(1, uint, totals);
OUTPUT(2, uvec4, sums);
shared uint parts[(SIZE + 3) / 4], tile_end;

void main() {
  uint carried = 0;
  for (uint chunk = ID; chunk < GROUP; chunk += SIZE) carried += totals[chunk];
  carried = integer_sum(carried);

  for (uint first = 0; first < chunk_length; first += SIZE) {
    uint i = GROUP * chunk_length + first + ID;
    uvec4 own = values[i];
    own.y += own.x;
    own.z += own.y;
    own.w += own.z;
    uint within = subgroupInclusiveAdd(own.w), before = 0;
    if (gl_SubgroupInvocationID == gl_SubgroupSize - 1) parts[gl_SubgroupID] = within;
    barrier();
    for (uint k = gl_SubgroupInvocationID; k < gl_SubgroupID; k += gl_SubgroupSize)
      before += parts[k];
    own += carried + subgroupAdd(before) + within - own.w;
    sums[i] = own;
    if (ID == SIZE - 1) tile_end = own.w;
    barrier();
    carried = tile_end;
  }
}

#elif defined(softmax)
// A workgroup keeps a row of 4096 in its registers.
INPUT(0, vec4, x);
OUTPUT(1, vec4, y);
const uint row_vectors = 1024, held = row_vectors / SIZE;

void main() {
  uint first = GROUP * row_vectors + ID;
  vec4 row[held];
  [[unroll]] for (uint k = 0; k < held; k++) row[k] = x[first + k * SIZE];
  vec4 tops = row[0], sums = vec4(0);
  [[unroll]] for (uint k = 1; k < held; k++) tops = max(tops, row[k]);
  float top = largest(max(max(tops.x, tops.y), max(tops.z, tops.w)));
  [[unroll]] for (uint k = 0; k < held; k++) sums += row[k] = exp(row[k] - top);
  float scale = 1 / real_sum(sums.x + sums.y + sums.z + sums.w);
  [[unroll]] for (uint k = 0; k < held; k++) y[first + k * SIZE] = row[k] * scale;
}
#endif
