// A misaligned pointer gives what it does on x86 wherever its address shows the misalignment.
// Intel's OpenCL vectorizer crashes on this; see docs/drivers.md.
// RUN: export CL_CONFIG_USE_VECTORIZER=false
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t member --global 1 'a=[1,0]' --print a | FileCheck %s --check-prefix=MEMBER
// MEMBER: a = [7, 287454020]
// DEFINE: %{bytes} = 'bytes=[0,1,2,3,4,5,6,7,8,9,10,11]' out=zeros:3 --print out
// RUN: vkkc-run %t header --global 1 %{bytes} | FileCheck %s --check-prefix=HEADER
// HEADER: out = [67305985, 1027, 0]
// RUN: vkkc-run %t pixels --global 3 %{bytes} | FileCheck %s --check-prefix=PIXELS
// PIXELS: out = [131328, 328707, 526086]
// RUN: vkkc-run %t by_id --global 3 %{bytes} | FileCheck %s --check-prefix=WINDOWS
// RUN: vkkc-run %t by_counter --global 1 count=3 %{bytes} | FileCheck %s --check-prefix=WINDOWS
// RUN: vkkc-run %t by_walking --global 1 count=3 %{bytes} | FileCheck %s --check-prefix=WINDOWS
// WINDOWS: out = [50462976, 67305985, 84148994]
// RUN: vkkc-run %t wide --global 2 'x=[1,2,4,8,16,32,64,128]' out=zeros:2 --print out \
// RUN:   | FileCheck %s --check-prefix=WIDE
// WIDE: out = [15, 120]
//
// Where only the launch knows, the checks report it.
// RUN: vkkc %s -o %t --check=bounds
// RUN: not vkkc-run %t unseen --global 1 at=1 %{bytes} 2>&1 | FileCheck %s --check-prefix=FAULT
// RUN: vkkc-run %t unseen --global 1 at=4 %{bytes} | FileCheck %s --check-prefix=ALIGNED
// ALIGNED: out = [117835012, 0, 0]
#include <vkk/kernel.h>

#pragma pack(push, 1)
struct Record {
  unsigned char tag;
  unsigned value;
};
#pragma pack(pop)

static void set(unsigned* where) { *where = 0x11223344; }

[[vkk::kernel]] void member(unsigned* a) {
  Record records[2] = {{7, 0}, {7, 0}};
  set(&records[a[0]].value);
  a[0] = records[1].tag;
  a[1] = records[1].value;
}

static unsigned word_at(const unsigned char* first) {
  // FAULT: misaligned-pointers.cpp:[[@LINE+1]]: {{.*}}misaligned pointer
  return *reinterpret_cast<const unsigned*>(first);
}

[[vkk::kernel]] void header(const unsigned char* bytes, unsigned* out) {
  out[0] = word_at(bytes + 1);
  out[1] = *reinterpret_cast<const unsigned short*>(bytes + 3);
}

[[vkk::kernel]] void pixels(const unsigned char* bytes, unsigned* out) {
  out[vkk::global_id()] = word_at(bytes + 3 * vkk::global_id()) & 0xffffff;
}

[[vkk::kernel]] void by_id(const unsigned char* bytes, unsigned* out) {
  out[vkk::global_id()] = word_at(bytes + vkk::global_id());
}

[[vkk::kernel]] void by_counter(int count, const unsigned char* bytes, unsigned* out) {
  for (int i = 0; i < count; ++i)
    out[i] = word_at(bytes + i);
}

[[vkk::kernel]] void by_walking(int count, const unsigned char* bytes, unsigned* out) {
  for (const unsigned char* end = bytes + count; bytes != end; ++bytes)
    *out++ = word_at(bytes);
}

[[vkk::kernel]] void wide(const float* x, float* out) {
  auto lanes = *reinterpret_cast<const vkk::vec<float, 4>*>(x + 3 * vkk::global_id());
  out[vkk::global_id()] = vkk::sum(lanes);
}

[[vkk::kernel]] void unseen(int at, const unsigned char* bytes, unsigned* out) {
  out[0] = word_at(bytes + at);
}
