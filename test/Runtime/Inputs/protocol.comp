#version 460
// Kernels written from docs/manifest.md alone. protocol.json describes them.
#if defined(ADDRESS)
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#endif
layout(push_constant) uniform Push { uint pushed[32]; };
#define BUFFER(set_index, binding_index, name) \
  layout(set = set_index, binding = binding_index) buffer name##_block { int name[]; }
#define INPUT(set_index, binding_index, name) \
  layout(set = set_index, binding = binding_index) readonly buffer name##_block { int name[]; }

#if defined(ECHO)
BUFFER(0, 0, result);
void main() {
  for (int i = 0; i < result.length(); ++i) result[i] = int(pushed[i]);
}

#elif defined(CONSTANT)
BUFFER(0, 0, result);
void main() { result[0] = CONSTANT; }

#elif defined(SQUARES)
INPUT(0, 7, x);
BUFFER(2, 3, scratch);
void main() { scratch[gl_WorkGroupID.x] = x[gl_WorkGroupID.x] * x[gl_WorkGroupID.x]; }

#elif defined(TOTAL)
BUFFER(2, 3, scratch);
BUFFER(2, 0, result);
void main() {
  result[0] = 0;
  for (uint i = 0; i < pushed[0]; ++i) result[0] += scratch[i];
}

#elif defined(NEGATE)
BUFFER(2, 0, result);
void main() { result[0] = -result[0]; }

#elif defined(SERVICE)
BUFFER(0, 0, result);
BUFFER(0, 1, service);
// Pushed: the offsets of spill, constants and fault. Spilled: the group base, then `limit`.
void main() {
  uint spill = pushed[0] / 4, constants = pushed[1] / 4, fault = pushed[2] / 4;
  int id = service[spill] + int(gl_WorkGroupID.x), limit = service[spill + 1];
  if (id < limit) {
    atomicAdd(result[id / 65535], service[constants + id % 3]);
  } else if (atomicCompSwap(service[fault], 0, 1) == 0) {
    service[fault + 1] = id;
    service[fault + 4] = -limit;
    service[fault + 5] = -1;
  }
}

#elif defined(PRINT)
BUFFER(0, 0, service);
void main() {
  uint region = pushed[0] / 4, room = pushed[1] / 4 - 2;
  int record[] = {1, -6, int(gl_WorkGroupID.x), floatBitsToInt(2.5), 1, 0, 1, 300};
  uint at = atomicAdd(service[region], record.length());
  if (at + record.length() <= room) {
    for (int i = 0; i < record.length(); ++i) service[region + 2 + at + i] = record[i];
  } else {
    atomicAdd(service[region + 1], 1);
    if (at < room) service[region + 2 + at] = 0;
  }
}

#elif defined(ADDRESS)
layout(buffer_reference, buffer_reference_align = 4) buffer Element { int value; };
void main() {
  uint64_t start = packUint2x32(uvec2(pushed[0], pushed[1]));
  Element(start + 4 * uint64_t(pushed[2] - 1)).value = int(pushed[2]);
}

#elif defined(FMA)
layout(binding = 0) buffer Values { float values[]; };
void main() {
  precise float result = fma(values[0], values[1], values[2]);
  values[0] = float(uint(result != 0) == pushed[0]);
}
#endif
