#include "Platform/Process.h"

#include "Platform/Message.h"
#include "Platform/System.h"
#include "Queue/DeviceState.h"

#include <atomic>
#include <cstdlib>

namespace vkk::runtime {
namespace {

struct Abandoned {
  const void *object;
  const Abandoned *next;
};

/// Has nothing to destroy, since static destructors use it.
struct Process {
  std::atomic<unsigned> started_backends = 0, inherited_backends = 0;
  std::atomic<bool> is_exiting = false, handlers_have_run = false, vulkan_is_closed = false;
  std::atomic<const Abandoned *> abandoned = nullptr;
  std::vector<std::weak_ptr<DeviceState>> *devices = nullptr;
};

constinit Process process;

/// Not every library's mutex is a constant that has nothing to destroy.
std::mutex &devices_mutex() {
  static auto &mutex = *new std::mutex;
  return mutex;
}

unsigned bit_of(Backend backend) { return 1U << static_cast<unsigned>(backend); }

void finish_devices() {
  if (process.is_exiting.exchange(true) || os::has_stopped_threads())
    return;
  std::vector<std::weak_ptr<DeviceState>> devices;
  if (std::scoped_lock lock(devices_mutex()); process.devices != nullptr)
    devices = *process.devices;
  for (const std::weak_ptr<DeviceState> &watched : devices)
    if (std::shared_ptr<DeviceState> device = watched.lock())
      device->finish_work();
}

void close_vulkan() {
  finish_devices();
  process.vulkan_is_closed = true;
}

/// `exit` destroys its thread's objects before it runs any handler. No handler of ours could come
/// first otherwise, because drivers add theirs from their own threads, as they compile.
struct MainThreadEnd {
  MainThreadEnd() = default;
  MainThreadEnd(const MainThreadEnd &) = delete;
  MainThreadEnd &operator=(const MainThreadEnd &) = delete;
  ~MainThreadEnd() { finish_devices(); }
};

void watch_main_thread() {
  if (os::is_main_thread())
    thread_local const MainThreadEnd end;
}

/// The main thread may leave every call of the runtime to others.
bool watch_process() noexcept {
  watch_main_thread();
  os::on_fork([] { devices_mutex().lock(); }, [] { devices_mutex().unlock(); },
              [] {
                process.inherited_backends = process.started_backends.load();
                devices_mutex().unlock();
              });
  return true;
}

[[maybe_unused]] const bool is_watching = watch_process();

} // namespace

void note_driver_start(Backend backend) {
  check_callable(backend);
  check_can_compile();
  process.started_backends |= bit_of(backend);
  watch_main_thread();
}

void note_validation_layer() {
  os::on_exit([] {
    // The layer's handler comes next, and in a child would wait for the parent's threads.
    if (is_inherited(Backend::vulkan))
      return true;
    close_vulkan();
    return false;
  });
}

void note_driver_that_closes() { std::atexit(close_vulkan); }

bool is_inherited(Backend backend) { return (process.inherited_backends & bit_of(backend)) != 0; }

void check_callable(Backend backend) {
  if (is_inherited(backend))
    fail(ErrorCode::device_lost, backend == Backend::vulkan ? "Vulkan" : "OpenCL",
         " cannot be used after a fork, as the parent process had started its drivers; fork before "
         "listing or opening devices, or run a new program (in Python, use multiprocessing's "
         "'spawn' method)");
  if (backend == Backend::vulkan && process.vulkan_is_closed)
    fail(ErrorCode::device_lost, "the process is exiting, and Vulkan's driver or validation layer ",
         "has shut down; use the device before main returns");
}

void finish_at_exit(const std::shared_ptr<DeviceState> &device) {
  renew_exit_handler();
  std::scoped_lock lock(devices_mutex());
  if (process.devices == nullptr)
    process.devices = new std::vector<std::weak_ptr<DeviceState>>;
  std::erase_if(*process.devices, [](const auto &watched) { return watched.expired(); });
  process.devices->push_back(device);
}

void renew_exit_handler() {
  std::atexit([] {
    finish_devices();
    process.handlers_have_run = true;
  });
}

bool is_exiting() { return process.is_exiting; }

void check_can_compile() {
  if (process.handlers_have_run)
    fail(ErrorCode::unsupported, "the process is exiting, and the drivers can no longer open a ",
         "device or compile a kernel; launch it once before main returns");
}

bool may_destroy_objects(const Driver &driver) {
  // An engine goes on to destroy its device, which must have no objects left by then.
  return !is_inherited(driver.info.backend) && (driver.is_borrowed || !is_exiting());
}

void abandon(const void *object) noexcept {
  if (auto *entry = new (std::nothrow) Abandoned{object, nullptr})
    entry->next = process.abandoned.exchange(entry);
}

} // namespace vkk::runtime
