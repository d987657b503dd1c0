// Bundles, launches, graphs and tuning.
#include "Signature.h"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>

namespace vkk::python {
namespace {

using Sizes = std::vector<std::int64_t>;
/// An argument that the package has prepared. A null pointer is 0.
using Prepared = std::variant<const Storage *, const Image *, std::int64_t, std::uint64_t, double,
                              std::pair<Element, nb::bytes>>;
using PreparedList = std::vector<Prepared>;

struct ArgumentOf {
  Argument operator()(const Storage *storage) const { return storage->array; }
  Argument operator()(const Image *image) const { return *image; }
  Argument operator()(std::int64_t number) const {
    return number < 0 ? Argument(number) : Argument(static_cast<std::uint64_t>(number));
  }
  Argument operator()(std::uint64_t number) const { return number; }
  Argument operator()(double number) const { return number; }
  Argument operator()(const std::pair<Element, nb::bytes> &value) const {
    return Argument::Bytes{type_of(value.first), value.second.data()};
  }
};

std::vector<Argument> arguments_of(const PreparedList &values) {
  std::vector<Argument> arguments;
  arguments.reserve(values.size());
  for (const Prepared &value : values)
    arguments.push_back(std::visit(ArgumentOf(), value));
  return arguments;
}

/// A kernel with all of a launch but its arguments.
struct Launcher {
  const Signature *signature;
  Launch launch{};
  std::vector<Event> after{};
  std::optional<Queue> queue{};

  const Kernel &kernel() const { return signature->kernel; }
  Launch with_events() const {
    Launch whole = launch;
    whole.after = after;
    return whole;
  }
};

std::optional<Event> launch_if_ready(const Launcher &self, const nb::tuple &by_position,
                                     const nb::dict &by_name) {
  ReadyArguments ready;
  if (self.launch.global_from || !self.signature->take(by_position, by_name, ready))
    return std::nullopt;
  nb::gil_scoped_release release;
  return self.queue ? self.kernel().launch_list(*self.queue, self.with_events(), ready.arguments)
                    : self.kernel().launch_list(self.with_events(), ready.arguments);
}

void bind_launches(nb::module_ &module) {
  nb::class_<Launcher>(module, "Launcher")
      .def("launch_if_ready", launch_if_ready, "by_position"_a, "by_name"_a,
           nb::sig("def launch_if_ready(self, by_position: tuple[object, ...], by_name: dict[str, "
                   "object]) -> Event | None"))
      .def(
          "launch",
          [](const Launcher &self, const Queue &queue, const PreparedList &values) {
            std::vector<Argument> arguments = arguments_of(values);
            nb::gil_scoped_release release;
            return self.kernel().launch_list(queue, self.with_events(), arguments);
          },
          "queue"_a, "values"_a);

  nb::class_<Graph>(module, "Graph")
      .def(nb::init<const Queue &>(), "queue"_a)
      .def(
          "add",
          [](Graph &self, const Launcher &launcher, const PreparedList &values) {
            std::vector<Argument> arguments = arguments_of(values);
            nb::gil_scoped_release release;
            return self.add_list(launcher.kernel(), launcher.with_events(), arguments);
          },
          "launcher"_a, "values"_a)
      .def(
          "set",
          [](Graph &self, std::size_t launch, const std::string &name, const Prepared &value) {
            Argument argument = std::visit(ArgumentOf(), value);
            nb::gil_scoped_release release;
            self.set(launch, name, argument);
          },
          "launch"_a, "name"_a, "value"_a)
      .def("replay", &Graph::replay, WithoutGil());

  module.def(
      "autotune",
      [](const Queue &queue, const std::vector<std::pair<const Launcher *, PreparedList>> &calls,
         const std::string &problem) {
        std::vector<Candidate> candidates;
        candidates.reserve(calls.size());
        for (const auto &[launcher, values] : calls)
          candidates.push_back({launcher->with_events(), arguments_of(values)});
        nb::gil_scoped_release release;
        Tuning tuning = autotune(queue, calls.at(0).first->kernel(), candidates, problem);
        return std::pair(tuning.best, tuning.remembered);
      },
      "queue"_a, "calls"_a, "problem"_a);
}

} // namespace

void bind_kernels(nb::module_ &module) {
  bind_launches(module);

  nb::class_<Signature>(module, "Kernel")
      .def("expect", &Signature::expect, "position"_a, "layout"_a, "dtype"_a, "inner"_a)
      .def_prop_ro("written",
                   [](const Signature &self) {
                     std::vector<bool> written;
                     for (const Parameter &parameter : self.kernel.parameters())
                       written.push_back(parameter.written);
                     return written;
                   })
      .def(
          "missing_on",
          [](const Signature &self, const DeviceInfo &device) {
            return self.kernel.missing_on(device);
          },
          "device"_a)
      .def(
          "over",
          [](const Signature &self, const Sizes &range, const Sizes &workgroup) {
            return Launcher{&self, {size3_of(range), size3_of(workgroup)}};
          },
          "range"_a, "workgroup"_a, nb::keep_alive<0, 1>())
      .def(
          "configured",
          [](const Signature &self, const Sizes &range, const Sizes &workgroup, const Sizes &offset,
             const std::optional<Queue> &queue, const std::vector<Event> &after, bool timed,
             const Storage *range_from) {
            Launch launch{size3_of(range), size3_of(workgroup), size3_of(offset), {}, timed};
            if (range_from != nullptr)
              launch.global_from = range_from->array;
            return Launcher{&self, launch, after, queue};
          },
          "range"_a, "workgroup"_a, "offset"_a, "queue"_a.none(), "after"_a, "timed"_a,
          "range_from"_a.none(), nb::keep_alive<0, 1>());

  nb::class_<Bundle>(module, "Bundle")
      .def_static("load", &Bundle::load, "folder"_a, WithoutGil(),
                  nb::sig("def load(folder: str | bytes) -> Bundle"))
      .def_prop_ro("manifest", &Bundle::manifest)
      .def(
          "kernel",
          [](const Bundle &self, std::string_view name) { return Signature(self.kernel(name)); },
          "name"_a)
      .def(
          "variable",
          [](const Bundle &self, const Queue &queue, const std::string &name) {
            return Storage{self.variable(queue, name)};
          },
          "queue"_a, "name"_a, WithoutGil());
}

} // namespace vkk::python
