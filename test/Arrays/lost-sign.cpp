// Arithmetic that makes an array's signed elements unsigned gets a warning at the user's line.
// RUN: vkkc %s -o %t 2>&1 | FileCheck %s --implicit-check-not=warning:
#include <vkk/kernel.h>

using namespace vkk;

[[vkk::kernel]] void mixes(view<int> i, view<const unsigned> u, view<long> out) {
  // CHECK: cpp:[[@LINE+1]]:{{.*}} warning: this converts an array's signed elements to unsigned
  out = u - i;
  // CHECK: cpp:[[@LINE+1]]:{{.*}} warning: this converts an array's signed elements to unsigned
  i /= sizeof(int);
  out = (u - 1 + cast<unsigned>(i)) ^ i;
}
