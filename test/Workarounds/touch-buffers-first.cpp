// lavapipe crashes where it reuses a descriptor that it first loaded in a branch inside a loop. It
// takes lanes that leave the loop in different rounds.
// RUN: %{needs-workaround}
// RUN: vkkc %s -o %t
// RUN: vkkc-run %t wander --global 2 'in=[0,6]' 'wides=[0,0,0,0,0,0,0,0,0,0,0,2,0,0,0,0]' \
// RUN:   counts=zeros:2 --print counts | FileCheck %s
// CHECK: counts = [0, 2]
#include <cstdint>
#include <cstring>
#include <vkk/kernel.h>

[[vkk::kernel]] void wander(const unsigned* in, std::uint64_t* wides, std::uint16_t* counts) {
  int row = vkk::global_id(), first = 8 * row, fuel = 5;
  unsigned way = in[row];
  std::uint64_t* own = wides + first;
  for (bool copies = (way & 4) != 0;; copies = !copies) {
    if (copies) {
      std::memmove(own, reinterpret_cast<char*>(own + 1) + 5, 6);
      if (way % 4 != 1)
        break;
      way = own[1];
      if (fuel-- <= 0)
        return;
    }
  }
  if (way % 4 == 2) {
    unsigned round = 0;
    do
      counts[row] = ++round;
    while (round < unsigned(own[3 + in[0] % 4]) % 4);
  }
}
