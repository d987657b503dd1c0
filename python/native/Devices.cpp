#include "Bindings.h"

#include <nanobind/stl/array.h>

#include <cstdio>

namespace vkk::python {
namespace {

void write_to_python(std::string_view text) {
  // A device that closes as the process exits has no interpreter left.
  if (Py_IsInitialized() == 0) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    return;
  }
  nb::gil_scoped_acquire gil;
  nb::object decoded = nb::bytes(text.data(), text.size()).attr("decode")("utf-8", "replace");
  nb::module_::import_("builtins").attr("print")(decoded, "end"_a = "", "flush"_a = true);
}

void run_signal_handlers() {
  nb::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0)
    throw nb::python_error();
}

std::optional<Backend> backend_named(const std::optional<std::string> &name) {
  if (!name)
    return std::nullopt;
  if (*name != "vulkan" && *name != "opencl")
    throw std::invalid_argument("the back end is 'vulkan' or 'opencl', not '" + *name + "'");
  return *name == "vulkan" ? Backend::vulkan : Backend::opencl;
}

const char *backend_name(const DeviceInfo &info) {
  return info.backend == Backend::vulkan ? "vulkan" : "opencl";
}

const char *kind_name(const DeviceInfo &info) {
  constexpr std::array names{"discrete_gpu", "integrated_gpu", "other", "cpu"};
  return names[static_cast<std::size_t>(info.kind)];
}

void bind_descriptions(nb::module_ &module) {
  nb::class_<DeviceLimits>(module, "DeviceLimits", "A device's limits, with 0 for those unknown.")
      .def_ro("max_invocations", &DeviceLimits::max_invocations, "In one workgroup.")
      .def_ro("max_workgroup_size", &DeviceLimits::max_workgroup_size, "Along each axis.")
      .def_ro("max_shared_bytes", &DeviceLimits::max_shared_bytes, "In one workgroup.")
      .def_ro("max_bindings", &DeviceLimits::max_bindings, "The arrays of one launch.")
      .def_ro("max_bound_bytes", &DeviceLimits::max_bound_bytes, "Of an array in a launch.")
      .def_ro("max_allocation_bytes", &DeviceLimits::max_allocation_bytes, "Of any array.")
      .def_ro("subgroup_size", &DeviceLimits::subgroup_size, "The default.")
      .def_ro("min_subgroup_size", &DeviceLimits::min_subgroup_size, "That a kernel may ask for.")
      .def_ro("max_subgroup_size", &DeviceLimits::max_subgroup_size, "That a kernel may ask for.")
      .def_ro("memory_bytes", &DeviceLimits::memory_bytes, "The device's own memory.")
      .def_ro("compute_units", &DeviceLimits::compute_units, "The processors that run workgroups.");

  nb::class_<DeviceInfo>(module, "DeviceInfo", "What a device is, and what it offers.")
      .def_ro("index", &DeviceInfo::index, "Its position among the devices that were listed.")
      .def_ro("name", &DeviceInfo::name, "As its driver gives it.")
      .def_prop_ro("backend", backend_name, "'vulkan' or 'opencl'.")
      .def_prop_ro("kind", kind_name, "'discrete_gpu', 'integrated_gpu', 'cpu' or 'other'.")
      .def_ro("driver", &DeviceInfo::driver, "The driver's name and version.")
      .def_ro("targets", &DeviceInfo::targets, "Those of `vkkc --target` that it runs.")
      .def_ro("features", &DeviceInfo::features, "By the manifest's names.")
      .def_ro("matrices", &DeviceInfo::matrices, "The shapes and types of its matrix units.")
      .def_ro("limits", &DeviceInfo::limits, "The sizes that it allows.")
      .def("__repr__", [](const DeviceInfo &info) {
        return nb::str("<vkk.DeviceInfo {}: {}, {}, {}>")
            .format(info.index, info.name, backend_name(info), kind_name(info));
      });

  nb::class_<DeviceStatistics>(module, "DeviceStatistics", "What a device has done so far.")
      .def_ro("dispatches", &DeviceStatistics::dispatches, "The steps of kernels that it ran.")
      .def_ro("barriers", &DeviceStatistics::barriers, "Between commands that conflict.")
      .def_ro("submissions", &DeviceStatistics::submissions, "The batches that it was given.")
      .def_ro("replays", &DeviceStatistics::replays, "Submissions of recorded commands.")
      .def_ro("pipelines", &DeviceStatistics::pipelines, "The kernels that its driver prepared.")
      .def_ro("pipelines_from_disk", &DeviceStatistics::pipelines_from_disk, "Those in the cache.")
      .def_ro("allocations", &DeviceStatistics::allocations, "That its pool could not serve.")
      .def_ro("downloaded_bytes", &DeviceStatistics::downloaded_bytes, "Copied to the host.");
}

} // namespace

void bind_devices(nb::module_ &module) {
  bind_descriptions(module);
  module.def(
      "list_devices",
      [](const std::string &which, const std::optional<std::string> &backend) {
        return list_devices(backend_named(backend), which);
      },
      "which"_a, "backend"_a.none(), WithoutGil());

  nb::class_<Event>(module, "Event", "A point in a queue, such as the end of a launch.")
      .def("wait", &Event::wait, WithoutGil(),
           "Returns when the work up to here has finished, and raises a kernel's fault.")
      .def("ready", &Event::ready, WithoutGil(), "Tells, without waiting, whether it has finished.")
      .def("seconds", &Event::seconds, WithoutGil(),
           "Waits, and gives the device's time for a launch that was `timed`.")
      .def("seconds_since", &Event::seconds_since, "earlier"_a, WithoutGil(),
           "Waits, and gives the device's time between two marks or timed launches.");

  nb::class_<Queue>(module, "Queue")
      .def("flush", &Queue::flush, WithoutGil())
      .def("wait", &Queue::wait, WithoutGil())
      .def("wait_for", &Queue::wait_for, "event"_a, WithoutGil())
      .def("mark", &Queue::mark, WithoutGil());

  nb::class_<Device>(module, "Device")
      .def_static(
          "open",
          [](const std::string &which, const std::optional<std::string> &backend,
             std::uint32_t print_bytes) {
            return Device::open({.backend = backend_named(backend),
                                 .device = which,
                                 .on_print = write_to_python,
                                 .print_bytes = print_bytes,
                                 .on_wait = run_signal_handlers,
                                 .exports_memory = true});
          },
          "which"_a, "backend"_a.none(), "print_bytes"_a, WithoutGil())
      .def_prop_ro("info", &Device::info, nb::rv_policy::copy)
      .def_prop_ro("uuid", sharing_uuid)
      .def("queue", &Device::queue, "index"_a)
      .def("copy_queue", &Device::copy_queue)
      .def("wait", &Device::wait, WithoutGil())
      .def("trim", &Device::trim, WithoutGil())
      .def("statistics", &Device::statistics, WithoutGil())
      .def("keep_open", [](nb::handle self) { self.inc_ref(); });
  module.attr("QUEUE_COUNT") = Device::queue_count;
}

} // namespace vkk::python
