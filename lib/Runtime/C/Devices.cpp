// The C API's devices, queues and events.
#include "C/Handles.h"

using namespace vkk::runtime::c;

vkk_name_list::vkk_name_list(std::vector<std::string> names) : value(std::move(names)) {
  for (const std::string &name : value)
    pointers.push_back(name.c_str());
}

namespace vkk::runtime::c {

static_assert(VKK_CPU == static_cast<int>(DeviceKind::cpu));

DescribedDevice::DescribedDevice(DeviceInfo given)
    : source(std::move(given)), targets(source.targets), features(source.features),
      matrices(source.matrices) {
  for (const WorkgroupMatrices &each : source.workgroup_matrices)
    workgroup_matrices.push_back({each.m, each.n, each.k, vkk_element_kind(each.a),
                                  vkk_element_kind(each.b), vkk_element_kind(each.accumulator),
                                  each.invocations});
  const DeviceLimits &limits = source.limits;
  info = {.index = source.index,
          .backend = source.backend == Backend::vulkan ? VKK_VULKAN : VKK_OPENCL,
          .kind = static_cast<vkk_device_kind>(source.kind),
          .name = source.name.c_str(),
          .driver = source.driver.c_str(),
          .targets = vkk_name_list_names(&targets),
          .features = vkk_name_list_names(&features),
          .matrices = vkk_name_list_names(&matrices),
          .max_invocations = limits.max_invocations,
          .max_shared_bytes = limits.max_shared_bytes,
          .max_bindings = limits.max_bindings,
          .max_sets = limits.max_sets,
          .max_bound_bytes = limits.max_bound_bytes,
          .max_allocation_bytes = limits.max_allocation_bytes,
          .binding_alignment = limits.binding_alignment,
          .subgroup_size = limits.subgroup_size,
          .min_subgroup_size = limits.min_subgroup_size,
          .max_subgroup_size = limits.max_subgroup_size,
          .max_matrix_extent = limits.max_matrix_extent,
          .matrix_shared_bytes = limits.matrix_shared_bytes,
          .workgroup_matrices = workgroup_matrices.data(),
          .workgroup_matrix_count = workgroup_matrices.size()};
  std::ranges::copy(limits.max_workgroup_size, info.max_workgroup_size);
  std::ranges::copy(limits.max_groups, info.max_groups);
}

std::optional<Backend> from_c(vkk_backend backend) {
  switch (backend) {
  case VKK_ANY_BACKEND: return std::nullopt;
  case VKK_VULKAN: return Backend::vulkan;
  case VKK_OPENCL: return Backend::opencl;
  }
  refuse("there is no back end ", static_cast<int>(backend));
}

DeviceOptions from_c(const vkk_device_options *given, std::size_t size) {
  if (given == nullptr)
    return {};
  vkk_device_options options = growing::device_options.read(given, size);
  DeviceOptions result{from_c(options.backend), std::string(text_or_empty(options.device))};
  if (options.on_print != nullptr)
    result.on_print = [print = options.on_print,
                       context = options.print_context](std::string_view text) {
      // A C++ program may use this API too.
      try {
        print(context, text.data(), text.size());
      } catch (const std::exception &error) {
        fail(ErrorCode::output_failure, "on_print threw an exception: ", error.what());
      } catch (...) {
        fail(ErrorCode::output_failure, "on_print threw an exception");
      }
    };
  if (options.print_bytes != 0)
    result.print_bytes = options.print_bytes;
  return result;
}

} // namespace vkk::runtime::c

vkk_names vkk_name_list_names(const vkk_name_list *list) {
  return list != nullptr ? vkk_names{list->pointers.data(), list->pointers.size()} : vkk_names{};
}
void vkk_name_list_release(vkk_name_list *list) { delete list; }

vkk_error *vkk_list_devices(vkk_backend backend, const char *device, vkk_device_list **list) {
  return create(list, [&] {
    std::vector<vkk::DeviceInfo> devices =
        vkk::list_devices(from_c(backend), text_or_empty(device));
    return std::deque<DescribedDevice>(devices.begin(), devices.end());
  });
}
const vkk_device_info *vkk_device_list_at(const vkk_device_list *list, size_t position) {
  if (list == nullptr || position >= list->value.size())
    return nullptr;
  return &list->value[position].info;
}
vkk_error *vkk_device_list_at_sized(const vkk_device_list *list, size_t position,
                                    vkk_device_info *info, size_t size) {
  return guarded([&] {
    growing::device_info.write(item_at(present(list)->value, position).info, info, size);
  });
}
void vkk_device_list_release(vkk_device_list *list) { delete list; }

vkk_error *vkk_device_open(const vkk_device_options *options, vkk_device **device) {
  return vkk_device_open_sized(options, sizeof *options, device);
}
vkk_error *vkk_device_open_sized(const vkk_device_options *options, size_t size,
                                 vkk_device **device) {
  return create(device, [&] { return vkk::Device::open(from_c(options, size)); });
}
const vkk_device_info *vkk_device_get_info(const vkk_device *device) {
  return device != nullptr ? &device->described.info : nullptr;
}
vkk_error *vkk_device_get_info_sized(const vkk_device *device, vkk_device_info *info, size_t size) {
  return guarded([&] { growing::device_info.write(present(device)->described.info, info, size); });
}
vkk_error *vkk_device_queue(const vkk_device *device, unsigned index, vkk_queue **queue) {
  return create(queue, [&] { return present(device)->value.queue(index); });
}
vkk_error *vkk_device_copy_queue(const vkk_device *device, vkk_queue **queue) {
  return create(queue, [&] { return present(device)->value.copy_queue(); });
}
vkk_error *vkk_device_wait(const vkk_device *device) {
  return guarded([&] { present(device)->value.wait(); });
}
vkk_error *vkk_device_trim(const vkk_device *device) {
  return guarded([&] { present(device)->value.trim(); });
}
vkk_error *vkk_device_statistics(const vkk_device *device, vkk_statistics *statistics) {
  return vkk_device_statistics_sized(device, statistics, sizeof *statistics);
}
vkk_error *vkk_device_statistics_sized(const vkk_device *device, vkk_statistics *statistics,
                                       size_t size) {
  return guarded([&] {
    // This stops compiling if a counter is added in only one of the two languages.
    growing::statistics.write(std::bit_cast<vkk_statistics_2>(present(device)->value.statistics()),
                              statistics, size);
  });
}
bool vkk_device_equal(const vkk_device *device, const vkk_device *other) {
  return device != nullptr && other != nullptr && device->value == other->value;
}
void vkk_device_release(vkk_device *device) { delete device; }

vkk_error *vkk_queue_device(const vkk_queue *queue, vkk_device **device) {
  return create(device, [&] { return present(queue)->value.device(); });
}
vkk_error *vkk_queue_flush(const vkk_queue *queue) {
  return guarded([&] { present(queue)->value.flush(); });
}
vkk_error *vkk_queue_wait(const vkk_queue *queue) {
  return guarded([&] { present(queue)->value.wait(); });
}
vkk_error *vkk_queue_wait_for(const vkk_queue *queue, const vkk_event *event) {
  return guarded([&] { present(queue)->value.wait_for(present(event)->value); });
}
vkk_error *vkk_queue_mark(const vkk_queue *queue, vkk_event **event) {
  return create(event, [&] { return present(queue)->value.mark(); });
}
bool vkk_queue_equal(const vkk_queue *queue, const vkk_queue *other) {
  return queue != nullptr && other != nullptr && queue->value == other->value;
}
void vkk_queue_release(vkk_queue *queue) { delete queue; }

vkk_error *vkk_event_wait(const vkk_event *event) {
  return guarded([&] { present(event)->value.wait(); });
}
vkk_error *vkk_event_ready(const vkk_event *event, bool *ready) {
  return guarded([&] { *present(ready) = present(event)->value.ready(); });
}
vkk_error *vkk_event_seconds(const vkk_event *event, double *seconds) {
  return guarded([&] { *present(seconds) = present(event)->value.seconds(); });
}
vkk_error *vkk_event_seconds_since(const vkk_event *event, const vkk_event *earlier,
                                   double *seconds) {
  return guarded(
      [&] { *present(seconds) = present(event)->value.seconds_since(present(earlier)->value); });
}
void vkk_event_release(vkk_event *event) { delete event; }
