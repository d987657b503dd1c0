// Lanes leave these loops in different rounds, and then use what their last round computed.
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t digits --global 4 'n=[1,2,3,4]' 'x=[1,2,3,4]' whole=zeros:4 found=zeros:4 \
// RUN:   nested=zeros:4 --print whole --print found --print nested | FileCheck %s
// CHECK: whole = [1, 12, 123, 1234]
// CHECK: found = [2, 5, 10, 17]
// CHECK: nested = [1, 13, 136, 1370]
#include <vkk/kernel.h>

static int number_of(const int* x, int count) {
  int number = 0;
  for (int k = 0; k < count; ++k)
    number = number * 10 + x[k];
  return number;
}

[[vkk::kernel]] void digits(const int* n, const int* x, int* whole, int* found, int* nested) {
  int i = vkk::global_id();
  whole[i] = number_of(x, n[i]);

  int square = 0;
  for (int k = 0; square < n[i] * n[i]; ++k)
    square = x[k] * x[k];
  found[i] = square + 1;

  int sum = 0;
  for (int count = 1; count <= n[i]; ++count)
    sum += number_of(x, count);
  nested[i] = sum;
}
