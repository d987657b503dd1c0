// For kernels that compare.py runs. Each work-item has random words, and records what it computes.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef struct {
  int line;
  float tolerance;
  long bits;
} Record;

int item(void) {
  return (get_global_id(1) - get_global_offset(1)) * get_global_size(0) + get_global_id(0) -
         get_global_offset(0);
}

#define TEST(name)                                                                                 \
  void body_of_##name(global const uint* words, global Record* next, local uint* scratch);         \
  kernel void name(global const uint* words, global Record* records, local uint* scratch) {        \
    body_of_##name(words + 64 * item(), records + 1024 * item(), scratch);                         \
  }                                                                                                \
  void body_of_##name(global const uint* words, global Record* next, local uint* scratch)

/// An operand of any integer type, and a scalar or vector of floats from -4 to 4.
#define BITS(T, index) (*(global const T*)(words + 16 * (index)))
#define REAL(T, n, index) (convert_##T##n(BITS(int##n, index) >> 9) * 0x1p-20f)

#define RECORD(tolerance, bits) (*next++ = (Record){__LINE__, tolerance, bits})
#define EXACT(value) RECORD(0, (long)(value))
#define NEAR(tolerance, value) RECORD(tolerance, as_long((double)(value)))
#define EXACT_LANES(value) (EXACT((value).s0), EXACT((value).s1))
#define NEAR_LANES(tolerance, value) (NEAR(tolerance, (value).s0), NEAR(tolerance, (value).s1))
