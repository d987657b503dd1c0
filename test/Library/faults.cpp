// Where the standard library would throw or abort, the kernel faults.
// ALSO-ON-OPENCL:
// RUN: vkkc %s -o %t -std=c++23
// RUN: vkkc-run %t misuse --global 1 kind=0 index=2 out=zeros:1 --print out | FileCheck %s
// CHECK: out = [30]
// RUN: not vkkc-run %t misuse --global 1 kind=0 index=3 out=zeros:1 2>&1 \
// RUN:   | FileCheck %s --check-prefix=AT
// AT: out_of_range
// RUN: not vkkc-run %t misuse --global 1 kind=1 index=0 out=zeros:1 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OPTIONAL
// OPTIONAL: bad_optional_access
// RUN: not vkkc-run %t misuse --global 1 kind=2 index=0 out=zeros:1 2>&1 \
// RUN:   | FileCheck %s --check-prefix=VARIANT
// VARIANT: bad_variant_access
// RUN: not vkkc-run %t misuse --global 1 kind=3 index=0 out=zeros:1 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TERMINATE
// TERMINATE: std::terminate was called

// Bounds checks cover the library's own unchecked accessors.
// RUN: vkkc %s -o %t.checked -std=c++23 --check=bounds
// RUN: not vkkc-run %t.checked misuse --global 1 kind=4 index=2 out=zeros:1 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SPAN
// SPAN: index out of range
#include <array>
#include <exception>
#include <optional>
#include <span>
#include <variant>
#include <vkk/kernel.h>

[[vkk::kernel]] void misuse(int kind, int index, int* out) {
  std::array values{10, 20, 30};
  std::optional<int> maybe;
  std::variant<float, int> either;
  if (index > 0) {
    maybe = index;
    either = index;
  }
  switch (kind) {
  case 0: *out = values.at(index); break;
  case 1: *out = maybe.value(); break;
  case 2: *out = std::get<int>(either); break;
  case 3: std::terminate();
  default: *out = std::span(values).first(2)[index]; break;
  }
}
