// The operations that vkkc itself provides. The rest of the kernel language is C++ on top of them.
// Enum and `type` arguments must be constants once calls are inlined.
#pragma once

#include <vkk/kernel/builtin_codes.h>

#define VKK_BUILTIN(name) noexcept __asm__("vkk." name)

namespace vkk::builtin {

/// Past axis 2, ids are 0 and sizes 1. The subgroup kinds ignore `axis`, which may vary.
#ifdef VKK_PHYSICAL_ADDRESSING
long id(id_kind kind, int axis) VKK_BUILTIN("id.i64");
#else
int id(id_kind kind, int axis) VKK_BUILTIN("id");
#endif

void barrier() VKK_BUILTIN("barrier");
void subgroup_barrier() VKK_BUILTIN("subgroup_barrier");
void fence(order ordering, scope reach) VKK_BUILTIN("fence");

/// Each call of the function that calls this is one workgroup array. `bytes` and `alignment` are
/// constant expressions.
void* shared_memory(unsigned bytes, unsigned alignment) VKK_BUILTIN("shared_memory");

/// Promises that a shared or private array, from `elements` to the end of its object, is used only
/// for `count` elements. If `count` follows from `spec` parameters the array shrinks to fit, and a
/// launch where it is negative or above `capacity` is refused; otherwise that is a fault.
void use_only(void* elements, int count, int capacity, unsigned element_bytes)
    VKK_BUILTIN("use_only");

/// Reports a string literal at the user's line, and ends the invocation's effects. It returns in a
/// cooperating kernel, so it is not `[[noreturn]]`.
void fault(const char* message) VKK_BUILTIN("fault");

/// Under `--check=bounds`, which defines `VKK_CHECK_BOUNDS`: faults unless 0 <= index < extent.
void check_index(long index, long extent) VKK_BUILTIN("check_index");

/// Returns the old value. `expected` is for `compare_exchange`, which compares bits.
#define VKK_ATOMIC(T, suffix)                                                                      \
  T atomic(T* address, operation op, order ordering, scope reach, T value, T expected)             \
      VKK_BUILTIN("atomic." suffix)
VKK_ATOMIC(unsigned, "i32");
VKK_ATOMIC(unsigned long, "i64");
VKK_ATOMIC(float, "f32");
VKK_ATOMIC(double, "f64");
#undef VKK_ATOMIC

unsigned subgroup_scan(operation op, scan_kind kind, unsigned value) VKK_BUILTIN("scan.i32");
unsigned long subgroup_scan(operation op, scan_kind kind, unsigned long value)
    VKK_BUILTIN("scan.i64");
float subgroup_scan(operation op, scan_kind kind, float value) VKK_BUILTIN("scan.f32");
double subgroup_scan(operation op, scan_kind kind, double value) VKK_BUILTIN("scan.f64");

/// The result is unspecified where the source lane is inactive or out of range.
unsigned subgroup_shuffle(shuffle_kind kind, unsigned value, unsigned lane) VKK_BUILTIN("shuffle");
bool subgroup_vote(vote_kind kind, bool value) VKK_BUILTIN("vote");
/// 32 lanes of the ballot; `word` is a constant from 0 to 3.
unsigned subgroup_ballot(bool value, int word) VKK_BUILTIN("ballot");

/// The dot product of four packed bytes with four others. The flags are constants.
int dot4(unsigned a, unsigned b, bool a_is_signed, bool b_is_signed) VKK_BUILTIN("dot4");

/// Stands for a cooperative matrix value. It may be copied and kept in private variables and
/// arrays, and nothing else.
using matrix_handle = int;

/// True in one variant of the kernel, and false in the others.
bool has_workgroup_matrices() VKK_BUILTIN("has_workgroup_matrices");

// An element travels as its bits, in the low end of a word. A stride counts elements.
matrix_handle matrix_fill(int type, unsigned bits) VKK_BUILTIN("matrix.fill");
matrix_handle matrix_load(const void* first, int type, int stride, bool column_major)
    VKK_BUILTIN("matrix.load");
void matrix_store(void* first, int type, int stride, bool column_major, matrix_handle value)
    VKK_BUILTIN("matrix.store");
matrix_handle matrix_multiply_add(int type, int a_type, int b_type, matrix_handle a,
                                  matrix_handle b, matrix_handle c)
    VKK_BUILTIN("matrix.multiply_add");
/// `add`, `sub`, `mul` or `div`, element by element; not for bf16.
matrix_handle matrix_combine(int type, operation op, matrix_handle a, matrix_handle b)
    VKK_BUILTIN("matrix.combine");
/// Changes only the component type.
matrix_handle matrix_convert(int type, int from_type, matrix_handle value)
    VKK_BUILTIN("matrix.convert");
/// How many elements this invocation holds; which ones is the device's choice.
int matrix_length(int type) VKK_BUILTIN("matrix.length");
unsigned matrix_extract(int type, matrix_handle value, int index) VKK_BUILTIN("matrix.extract");
matrix_handle matrix_insert(int type, matrix_handle value, int index, unsigned bits)
    VKK_BUILTIN("matrix.insert");

} // namespace vkk::builtin

#undef VKK_BUILTIN
