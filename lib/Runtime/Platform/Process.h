// Keeps calls away from a driver that cannot take them: one that a fork has left without its
// threads, or one whose exit handlers may have run.
#pragma once

#include "Driver.h"

namespace vkk::runtime {

class DeviceState;

/// Call before a back end's first function. Throws as the two checks do.
void note_driver_start(Backend backend);
/// Call once Vulkan's validation layer is loaded.
void note_validation_layer();
/// Call once a device is open whose Vulkan driver crashes in any call after its exit handlers.
void note_driver_that_closes();
/// Whether this process was forked from one that had started that back end.
bool is_inherited(Backend backend);
void check_callable(Backend backend);

/// Has the device's work finished as the process starts to exit.
void finish_at_exit(const std::shared_ptr<DeviceState> &device);
/// Call after a driver may have added exit handlers, so that ours runs before them.
void renew_exit_handler();
bool is_exiting();
/// A driver's compiler does not survive its exit handlers, though what it has compiled still runs.
void check_can_compile();

/// If not, what the driver made is left to the end of the process, through `abandon`.
bool may_destroy_objects(const Driver &driver);
/// Keeps it reachable, so that leak checkers pass over it.
void abandon(const void *object) noexcept;

/// For a `T` that holds objects of the driver.
template <class T, class... Arguments>
std::shared_ptr<T> make_driver_owner(const Driver &driver, Arguments &&...arguments) {
  return {new T(std::forward<Arguments>(arguments)...),
          [&driver](T *owner) { may_destroy_objects(driver) ? delete owner : abandon(owner); }};
}

} // namespace vkk::runtime
