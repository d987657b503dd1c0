// What array code asks of the compiler. In an array kernel a statement is described, node by node,
// and the compiler schedules it. Anywhere else it runs as the loop that these headers spell out.
#pragma once

#include <vkk/common/index.h>
#include <vkk/kernel/builtins.h>

namespace vkk::builtin {

#ifdef __VKKC__

#define VKK_BUILTIN(name) noexcept __asm__("vkk.array." name)

/// Whether this code is part of an array kernel, and outside its element functions.
bool in_array_kernel() VKK_BUILTIN("is_scheduled");

/// False if the two are known to point into different arrays.
bool may_share_array(const void* first, const void* second) VKK_BUILTIN("may_share");

/// Until the matching `leave`, `check(state, address, bytes, alignment)` is called before each read
/// by a callable that may be of the array that `target` points into.
void watch(const void* target, void (*check)(), const void* state) VKK_BUILTIN("watch");
void enter_callable() VKK_BUILTIN("enter_callable");
/// `result` keeps the reads that it was made from alive.
void leave(const void* result) VKK_BUILTIN("leave");

/// The extent that two others broadcast to. If they do not, that is an error as early as it is
/// known.
index_t broadcast(index_t first, index_t second) VKK_BUILTIN("broadcast");

/// The same error, unless `source` is `target` or 1.
void broadcast_to(index_t target, index_t source) VKK_BUILTIN("broadcast_to");

/// An error as early as it is known, unless `holds`. `problem` is a string literal, and the two
/// numbers are shown after it.
void require(bool holds, const char* problem, index_t first, index_t second) VKK_BUILTIN("require");

/// `stride`, or 0 if `extent` is 1. It may also stay `stride` if no broadcast stretches that
/// extent.
index_t stretchable(index_t stride, index_t extent) VKK_BUILTIN("stretchable");

/// `start`, or 0 if `count` is 0. An array kernel keeps `start`, since nothing is read there.
index_t slice_start(index_t start, index_t count) VKK_BUILTIN("slice_start");

/// In an array kernel, has a launch refused if the host can tell that `index` is out of bounds.
void array_index(detail::signed_long index, index_t extent) VKK_BUILTIN("index");

/// Stands for one element of `bytes` bytes at each point of the axes in scope.
using array_node = int;

/// Then the value's bytes, in words.
array_node array_value(unsigned bytes, unsigned alignment, ...) VKK_BUILTIN("value");

/// Then a stride for each axis in scope, in units of `alignment`.
array_node array_load(unsigned bytes, unsigned alignment, const void* first, ...)
    VKK_BUILTIN("load");

/// The sum of each index times its stride, which follow.
array_node array_position(unsigned bytes, unsigned alignment, ...) VKK_BUILTIN("position");

/// Then the operands. `function` takes the address of the result, and then that of each operand.
array_node array_map(unsigned bytes, unsigned alignment, void (*function)(), ...)
    VKK_BUILTIN("map");

/// Then the extents of the axes that `elements` has after those in scope. `combine` is called as a
/// map's function is, and is taken to be associative and commutative.
array_node array_reduce(unsigned bytes, unsigned alignment, void (*combine)(), array_node identity,
                        array_node elements, ...) VKK_BUILTIN("reduce");

/// Then a node of `index_t` for each of the axes that `elements` has after those in scope, and then
/// the extents of those axes. It gives the element at those indices, which must be in bounds.
array_node array_gather(unsigned bytes, unsigned alignment, array_node elements, ...)
    VKK_BUILTIN("gather");

/// `condition` is a node of `bool`. Only the side that it chooses is read.
array_node array_choice(unsigned bytes, unsigned alignment, array_node condition,
                        array_node if_true, array_node if_false) VKK_BUILTIN("choice");

/// Then the extents. Gives scratch memory for a dense array, with any contents. Only in an array
/// kernel.
void* array_temporary(unsigned bytes, unsigned alignment, ...) VKK_BUILTIN("temporary");

/// A step that is written as a kernel: calls `function` with the address of `closure`, which is an
/// `array_value`, in each invocation of `groups` workgroups. Those may use `local_id`, `group_id`,
/// barriers, shared arrays and atomics. `purpose` is a string literal, for --explain.
void array_dispatch(const char* purpose, void (*function)(), array_node closure, int workgroup_size,
                    index_t groups) VKK_BUILTIN("dispatch");

/// Then the target's extents, and its strides.
void array_assign(void* first, array_node source, ...) VKK_BUILTIN("assign");

/// `source` has one axis, of extent 1.
void array_evaluate(void* result, array_node source) VKK_BUILTIN("evaluate");

#undef VKK_BUILTIN

#else

/// Code that runs outside any launch counts as an array kernel that was called directly.
inline bool in_array_kernel() {
  auto* launch = host::detail::scheduler::active;
  return !launch || launch->is_array_kernel;
}

inline void array_index(detail::signed_long index, index_t extent) {
  if ((index < 0 || index >= extent) && host::detail::scheduler::active && in_array_kernel())
    check_index(index, extent);
}

inline void require(bool holds, const char* problem, index_t /*first*/, index_t /*second*/) {
  if (!holds)
    fault(problem);
}

inline index_t stretchable(index_t stride, index_t extent) { return extent == 1 ? 0 : stride; }

inline bool may_share_array(const void* /*first*/, const void* /*second*/) { return true; }

inline void enter_callable() {}
inline void leave(const void* /*result*/) {}

inline void broadcast_to(index_t target, index_t source) {
  if (source != target && source != 1)
    fault("the shapes in an assignment do not broadcast");
}

inline index_t broadcast(index_t first, index_t second) {
  if (first != second && first != 1 && second != 1)
    fault("the shapes in an expression do not broadcast");
  return first == 1 ? second : first;
}

#endif

} // namespace vkk::builtin
