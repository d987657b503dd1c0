#pragma once

#include "Errors.h"

#include <map>
#include <memory>
#include <mutex>

namespace vkk::cuda {

/// Owns the objects behind one kind of handle, so that a stale handle is an error and not a crash.
template <class Object> class Handles {
public:
  static Object *create(Object made = {}) {
    auto owned = std::make_unique<Object>(std::move(made));
    std::scoped_lock lock(get().mutex_);
    return get().objects_.emplace(owned.get(), std::move(owned)).first->first;
  }

  static Object &at(Object *handle) {
    std::scoped_lock lock(get().mutex_);
    require(get().objects_.contains(handle), cudaErrorInvalidResourceHandle);
    return *handle;
  }

  static void destroy(Object *handle) {
    std::scoped_lock lock(get().mutex_);
    require(get().objects_.erase(handle) != 0, cudaErrorInvalidResourceHandle);
  }

private:
  static Handles &get() {
    static Handles &only = *new Handles;
    return only;
  }

  std::mutex mutex_;
  std::map<Object *, std::unique_ptr<Object>> objects_;
};

} // namespace vkk::cuda
