// Division by zero gives 0 and the most negative value over -1 wraps, at each width; a later test
// of the divisor is still made.
// SwiftShader has no doubles.
// UNSUPPORTED: on-swiftshader
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t ints --global 4 'a=[7,-2147483648,-7,0]' 'b=[0,-1,2,0]' --print a --print b | FileCheck %s
// CHECK: a = [0, -2147483648, -3, 0]
// CHECK: b = [100, 0, -1, 100]
// RUN: vkkc-run %t longs --global 4 'a=[7,-9223372036854775808,-70000000001,5]' 'b=[0,-1,10000000000,7]' \
// RUN:   --print a --print b | FileCheck %s --check-prefix=LONG
// LONG: a = [0, -9223372036854775808, -7, 0]
// LONG: b = [100, 0, -1, 5]
// RUN: vkkc-run %t conversions --global 1 'n=[-9007199791611905,0,0]' 'x=[-3e18,0,0]' --print n --print x \
// RUN:   | FileCheck %s --check-prefix=CONVERT
// CONVERT: n = [-9007199791611905, -3000000000000000000, -9007200328482816]
// CONVERT: x = [-3e+18, -9007199791611904, {{18437736873917939712|1.843773687391794e\+19}}]
#include <vkk/kernel.h>

template <class T> void divide(T& a, T& b) {
  T quotient = a / b;
  T remainder = a % b;
  a = quotient;
  b = b == 0 ? remainder + 100 : remainder;
}

[[vkk::kernel]] void ints(int* a, int* b) { divide(a[vkk::global_id()], b[vkk::global_id()]); }
[[vkk::kernel]] void longs(long* a, long* b) { divide(a[vkk::global_id()], b[vkk::global_id()]); }

// The integer is just past halfway between two floats, so rounding twice gives the wrong one.
[[vkk::kernel]] void conversions(long* n, double* x) {
  n[1] = long(x[0]);
  n[2] = long(float(n[0]));
  x[1] = double(n[0]);
  x[2] = double(static_cast<unsigned long>(n[0]));
}
