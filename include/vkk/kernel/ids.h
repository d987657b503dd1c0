// Where an invocation is in the range. Axis 0 varies fastest; past axis 2, ids are 0 and sizes 1.
#pragma once

#include <vkk/common/index.h>
#include <vkk/kernel/builtins.h>

namespace vkk {

inline index_t global_id(int axis = 0) { return builtin::id(builtin::id_kind::global_id, axis); }
inline index_t global_size(int axis = 0) {
  return builtin::id(builtin::id_kind::global_size, axis);
}
inline index_t local_id(int axis = 0) { return builtin::id(builtin::id_kind::local_id, axis); }
inline index_t local_size(int axis = 0) { return builtin::id(builtin::id_kind::local_size, axis); }
inline index_t group_id(int axis = 0) { return builtin::id(builtin::id_kind::group_id, axis); }
inline index_t group_count(int axis = 0) {
  return builtin::id(builtin::id_kind::group_count, axis);
}

/// The local id as one number, counting along axis 0 first.
inline index_t local_index() {
  return local_id(0) + local_size(0) * (local_id(1) + local_size(1) * local_id(2));
}

} // namespace vkk
