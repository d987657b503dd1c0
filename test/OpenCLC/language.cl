// Ids, kinds of memory, vectors, loads and stores, atomics and copies by a work-group.
// RUN: %{compare} %s %t
// RUN: %{compare} %s %t --addressing=physical
// RUN: env VKK_BACKEND=opencl %{compare} %s %t --target=opencl

#include "Inputs/record.cl"

constant short table[] = {3, 1, 4, 1, 5, 9, 2, 6};

typedef struct {
  char tag;
  float3 position;
} Particle;

inline int doubled(int x) { return 2 * x; }

int local_item(void) { return get_local_id(1) * get_local_size(0) + get_local_id(0); }

#define ALONG(axis)                                                                                \
  EXACT(get_global_id(axis)), EXACT(get_global_size(axis)), EXACT(get_global_offset(axis)),        \
      EXACT(get_local_id(axis)), EXACT(get_local_size(axis)), EXACT(get_group_id(axis)),           \
      EXACT(get_num_groups(axis))

TEST(ids) {
  ALONG(0), ALONG(1), ALONG(2);
  EXACT(get_work_dim());
}

TEST(vectors) {
  int8 wide = BITS(int8, 0) >> 4;
  wide.s135 = wide.hi.wzy + (int3)(1, 2, 3);
  EXACT_LANES(wide.odd), EXACT_LANES(wide.lo > wide.hi ? wide.even : -wide.odd);
  EXACT_LANES(as_short16(wide).sfe), EXACT(vec_step(int3));
  EXACT_LANES(shuffle(wide, BITS(uint2, 1)));
  Particle particle = {'p', REAL(float, 3, 2)};
  NEAR(1e-7f, particle.position.z), EXACT(sizeof particle + doubled(table[words[0] % 8]));

  uchar bytes[16] = {0};
  vstore3(vload3(5, (global const uchar*)words), 1, bytes);
  EXACT_LANES(as_int2(vload8(0, bytes)));
  ushort halves[8] = {0};
  vstore_half3_rtz(particle.position, 1, (half*)halves);
  vstore_half(particle.position.x, 0, (half*)halves);
  EXACT_LANES(as_long2(vload8(0, halves)));
  NEAR_LANES(1e-7f, vloada_half2(2, (const half*)halves));
}

TEST(together) {
  int own = local_item();
  event_t copied = async_work_group_strided_copy(
      scratch, words - 64 * (get_local_id(1) * 16 + get_local_id(0)), 50, 3, 0);
  wait_group_events(1, &copied);
  EXACT(scratch[own + 20]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (own < 8)
    scratch[own] = own == 3 ? ~0u : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&scratch[0], words[0]), atomic_inc(&scratch[1]), atom_xor(&scratch[2], words[1]);
  atomic_min(&scratch[3], words[2]), atomic_max((local int*)&scratch[4], (int)words[3]);
  atomic_cmpxchg(&scratch[5], 0, 7), atomic_or(&scratch[6], 1 << own), atomic_sub(&scratch[7], 2);
  barrier(CLK_LOCAL_MEM_FENCE);
  EXACT(scratch[own % 8]);
}
