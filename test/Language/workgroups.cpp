// Workgroup reductions and scans, whatever the subgroup size and the workgroup's shape.
// SLOW: it builds a pipeline for each shape of workgroup.
// ALSO-ON-OPENCL:
// PoCL's default method takes time that doubles with each barrier that can be skipped.
// RUN: env POCL_WORK_GROUP_METHOD=cbs %python %S/Inputs/workgroups.py %s %t %cxx
#include "Inputs/scans.h"

#include <cstdint>
#include <vkk/kernel.h>

using vkk::view;

static int position() {
  int size = vkk::local_size(0) * vkk::local_size(1) * vkk::local_size(2);
  return vkk::group_id() * size + vkk::local_index();
}

[[vkk::kernel]] void common(view<const int> values, view<int, 2> out) {
  int value = values[position()];
  int* next = out[position()].data();
  THREE_WAYS(workgroup, sum, value);
  *next++ = int(vkk::workgroup::max(float(value)));
  *next++ = vkk::workgroup::any(value == 5);
  *next++ = vkk::workgroup::all(value != 5);
  *next++ = vkk::workgroup::broadcast(value, 2);
  // The path for devices that deal invocations to lanes in another order.
  using sum = vkk::detail::reduction<vkk::builtin::operation::add, int>;
  *next++ = int(vkk::detail::serial_workgroup_scan<sum, vkk::builtin::scan_kind::inclusive>(value));
  *next++ = int(vkk::detail::serial_workgroup_scan<sum, vkk::builtin::scan_kind::exclusive>(value));
}

[[vkk::kernel]] void others(view<const int> values, view<double, 2> out) {
  int value = values[position()];
  double* next = out[position()].data();
  THREE_WAYS(workgroup, product, value % 5 == 0 ? -2.0F : 1.0F);
  THREE_WAYS(workgroup, min, std::int8_t(value));
  THREE_WAYS(workgroup, max, double(value));
  THREE_WAYS(workgroup, bit_xor, std::int64_t(value) << 20);
  *next++ = vkk::workgroup::bit_and(unsigned(value | 0x3ff0));
  *next++ = vkk::workgroup::sum(vkk::vec(1, value)).y;
}
