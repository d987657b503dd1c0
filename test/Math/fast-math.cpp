// Fast math uses the device's instructions, for the whole file or one kernel, within Vulkan's
// bounds.
// RUN: vkkc %s --fast-math -o %t
// RUN: %python %S/Inputs/check_fast.py %t plain %t.scratch
// RUN: vkkc %s -o %t
// RUN: %python %S/Inputs/check_fast.py %t marked %t.scratch

// RUN: vkkc %s --fast-math --emit=spirv-asm | FileCheck %s --check-prefix=FAST --implicit-check-not=FindUMsb
// RUN: vkkc %s -DMARKED_ONLY --emit=spirv-asm | FileCheck %s --check-prefix=FAST --implicit-check-not=FindUMsb
// FAST-DAG: OpExtInst {{.*}} Exp2
// FAST-DAG: OpExtInst {{.*}} Log2
// FAST-DAG: OpExtInst {{.*}} Sin
// FAST-DAG: OpExtInst {{.*}} Cos
// FAST-DAG: OpExtInst {{.*}} Sqrt
// RUN: vkkc %s -DPLAIN_ONLY --emit=spirv-asm | FileCheck %s --check-prefix=EXACT --implicit-check-not='{{ (Log2|Sin|Cos|Sqrt) }}'
// EXACT: FindUMsb
#include <cmath>
#include <vkk/kernel.h>

// In the order of check_fast.py's table.
static void evaluate(vkk::view<const float, 2> in, vkk::view<float, 2> out) {
  int i = vkk::global_id();
  float angle = in(0, i), positive = in(1, i), y = in(2, i);
  float sine = 0, cosine = 0;
  sincosf(angle, &sine, &cosine);
  const float results[] = {std::exp(y),
                           std::exp2(y),
                           exp10f(y),
                           std::log(positive),
                           std::log2(positive),
                           std::log10(positive),
                           std::sin(angle),
                           std::cos(angle),
                           sine,
                           cosine,
                           std::tan(angle / 4),
                           std::tanh(y),
                           std::tanh(100 * y),
                           std::pow(positive, angle),
                           std::pow(y, std::trunc(angle)),
                           std::sqrt(positive),
                           y / positive,
                           std::fma(y, y, positive)};
  int row = 0;
  for (float result : results)
    out(row++, i) = result;
}

#ifndef MARKED_ONLY
[[vkk::kernel]] void plain(vkk::view<const float, 2> in, vkk::view<float, 2> out) {
  evaluate(in, out);
}
#endif

#ifndef PLAIN_ONLY
[[vkk::kernel, vkk::fast_math]] void marked(vkk::view<const float, 2> in, vkk::view<float, 2> out) {
  evaluate(in, out);
}
#endif
