// The C API's bundles, kernels, graphs and jobs.
#include "C/Handles.h"
#include "Platform/Utf8.h"

#include <list>

using namespace vkk::runtime::c;

struct vkk_bundle {
  vkk::Bundle value;
};
struct vkk_graph {
  vkk::Graph value;
};
struct vkk_job {
  vkk::Job value;
};

namespace vkk::runtime::c {
namespace {

vkk_parameter_kind kind_in_c(ParameterKind kind) {
  switch (kind) {
  case ParameterKind::pointer: return VKK_POINTER;
  case ParameterKind::view: return VKK_VIEW;
  case ParameterKind::spec: return VKK_SPEC;
  case ParameterKind::shared_view: return VKK_SHARED_VIEW;
  case ParameterKind::image: return VKK_IMAGE;
  case ParameterKind::texture: return VKK_TEXTURE;
  case ParameterKind::sampler: return VKK_SAMPLER;
  case ParameterKind::value:
  case ParameterKind::uniform_buffer: break;
  }
  return VKK_VALUE;
}

Backend one_backend(vkk_backend backend) {
  if (std::optional<Backend> chosen = from_c(backend))
    return *chosen;
  refuse("expected VKK_VULKAN or VKK_OPENCL");
}

void check_support(const Kernel &kernel, const DeviceInfo &device) {
  if (std::string missing = kernel.missing_on(device); !missing.empty())
    fail(ErrorCode::unsupported, missing);
}

Argument argument_from_c(const vkk_argument *given, std::size_t size, std::size_t position = 0) {
  vkk_argument argument = growing::argument.read(given, size, position);
  std::string_view name = text_or_empty(argument.name);
  if (argument.kind == VKK_ARGUMENT_IMAGE)
    return named(name, present(argument.value.image)->value);
  if (argument.kind == VKK_ARGUMENT_SAMPLER)
    return named(name, from_c(*present(argument.value.sampler)));
  switch (argument.kind) {
  case VKK_ARGUMENT_ARRAY: return named(name, present(argument.value.array)->value);
  case VKK_ARGUMENT_SIGNED: return named(name, argument.value.integer);
  case VKK_ARGUMENT_UNSIGNED: return named(name, argument.value.unsigned_integer);
  case VKK_ARGUMENT_REAL: return named(name, argument.value.real);
  case VKK_ARGUMENT_BYTES:
    return named(name, Argument::Bytes{from_c(argument.type), present(argument.value.bytes)});
  }
  refuse("there is no argument kind ", static_cast<int>(argument.kind));
}

Event launch_call(const vkk_kernel *kernel, const vkk_queue *queue, const Call &call) {
  return queue != nullptr
             ? present(kernel)->value.launch_list(queue->value, call.launch, call.arguments)
             : present(kernel)->value.launch_list(call.launch, call.arguments);
}

template <class GivenCall>
void tune_calls(const vkk_kernel *kernel, const vkk_queue *queue,
                std::span<const GivenCall> candidates, const char *problem, std::size_t *best,
                bool *remembered) {
  std::list<Call> calls;
  std::vector<Candidate> all;
  for (const GivenCall &candidate : candidates) {
    const Call &call = calls.emplace_back(&candidate);
    all.push_back({call.launch, std::vector(call.arguments.begin(), call.arguments.end())});
  }
  Tuning tuning =
      autotune(present(queue)->value, present(kernel)->value, all, text_or_empty(problem));
  *present(best) = tuning.best;
  if (remembered != nullptr)
    *remembered = tuning.remembered;
}

void add_call(vkk_graph *graph, const vkk_kernel *kernel, const Call &call, std::size_t *number) {
  std::size_t added =
      present(graph)->value.add_list(present(kernel)->value, call.launch, call.arguments);
  if (number != nullptr)
    *number = added;
}

} // namespace

Size3 from_c(const vkk_size3 &size) {
  if (size.dimensions > 3)
    refuse("a launch or an image has at most 3 dimensions, not ", size.dimensions);
  Size3 result;
  result.dimensions = size.dimensions;
  std::copy_n(size.numbers, size.dimensions, result.numbers.begin());
  return result;
}

Call::Call(const vkk_sized_call &call) {
  auto [given, global_from] = growing::launch.read(call.launch, call.launch_size);
  for (const vkk_event *event : list(given.after, given.after_count))
    after_.push_back(present(event)->value);
  launch = {from_c(given.global), from_c(given.local), from_c(given.offset), after_, given.timed};
  if (global_from != nullptr)
    launch.global_from = global_from->value;
  arguments.reserve(call.argument_count);
  for (std::size_t position = 0; position < call.argument_count; ++position)
    arguments.push_back(argument_from_c(call.arguments, call.argument_size, position));
}

} // namespace vkk::runtime::c

vkk_error *vkk_bundle_load(const char *folder, vkk_bundle **bundle) {
  return create(bundle, [&] { return vkk::Bundle::load(vkk::runtime::path_of(present(folder))); });
}
vkk_error *vkk_bundle_from_memory(const vkk_bundle_file *files, size_t count, vkk_bundle **bundle) {
  return create(bundle, [&] {
    std::vector<vkk::BundleFile> all;
    for (const vkk_bundle_file &file : list(files, count))
      all.push_back({present(file.name), bytes_at(file.bytes, file.size)});
    return vkk::Bundle::from_memory(all);
  });
}
const char *vkk_bundle_manifest(const vkk_bundle *bundle) {
  return bundle != nullptr ? bundle->value.manifest().c_str() : nullptr;
}
vkk_error *vkk_bundle_kernel_names(const vkk_bundle *bundle, vkk_name_list **names) {
  return create(names, [&] {
    std::vector<std::string> all;
    for (const vkk::Kernel &kernel : present(bundle)->value.kernels())
      all.push_back(kernel.name());
    return all;
  });
}
vkk_error *vkk_bundle_has_backend(const vkk_bundle *bundle, vkk_backend backend, bool *has) {
  return guarded([&] { *present(has) = present(bundle)->value.has_backend(one_backend(backend)); });
}
vkk_error *vkk_bundle_requirements(const vkk_bundle *bundle, vkk_backend backend,
                                   vkk_name_list **required, vkk_name_list **optional) {
  return guarded([&] {
    *present(required) = *present(optional) = nullptr;
    vkk::Requirements all = present(bundle)->value.requirements(one_backend(backend));
    auto first = std::make_unique<vkk_name_list>(all.required);
    *optional = new vkk_name_list(all.optional);
    *required = first.release();
  });
}
vkk_error *vkk_bundle_kernel(const vkk_bundle *bundle, const char *name, vkk_kernel **kernel) {
  return guarded([&] {
    *present(kernel) = nullptr;
    std::unique_ptr<vkk_kernel> made(new vkk_kernel{present(bundle)->value.kernel(present(name))});
    for (const vkk::Parameter &each : made->value.parameters())
      made->parameters.push_back(
          {each.name.c_str(), kind_in_c(each.kind), to_c(each.type), each.rank, each.written});
    made->info = {made->value.name().c_str(), made->value.is_array_kernel(),
                  made->parameters.data(), made->parameters.size()};
    *kernel = made.release();
  });
}
vkk_error *vkk_bundle_variable(const vkk_bundle *bundle, const vkk_queue *queue, const char *name,
                               vkk_array **array) {
  return create(
      array, [&] { return present(bundle)->value.variable(present(queue)->value, present(name)); });
}
void vkk_bundle_release(vkk_bundle *bundle) { delete bundle; }

const vkk_kernel_info *vkk_kernel_get_info(const vkk_kernel *kernel) {
  return kernel != nullptr ? &kernel->info : nullptr;
}
vkk_error *vkk_kernel_get_info_sized(const vkk_kernel *kernel, vkk_kernel_info *info, size_t size) {
  return guarded([&] { growing::kernel_info.write(present(kernel)->info, info, size); });
}
vkk_error *vkk_kernel_parameter_sized(const vkk_kernel *kernel, size_t position,
                                      vkk_parameter *parameter, size_t size) {
  return guarded([&] {
    const vkk::Parameter &own = item_at(present(kernel)->value.parameters(), position);
    bool is_uniform = own.kind == vkk::ParameterKind::uniform_buffer;
    growing::parameter.write({kernel->parameters[position], own.layered, own.cube, is_uniform},
                             parameter, size);
  });
}
vkk_error *vkk_kernel_check_support(const vkk_kernel *kernel, const vkk_device *device) {
  return guarded([&] { check_support(present(kernel)->value, present(device)->value.info()); });
}
vkk_error *vkk_kernel_check_listed_support(const vkk_kernel *kernel, const vkk_device_list *devices,
                                           size_t position) {
  return guarded([&] {
    check_support(present(kernel)->value, item_at(present(devices)->value, position).source);
  });
}
vkk_error *vkk_kernel_launch(const vkk_kernel *kernel, const vkk_queue *queue, const vkk_call *call,
                             vkk_event **event) {
  return queue_work(event, [&] { return launch_call(kernel, queue, Call(call)); });
}
vkk_error *vkk_kernel_launch_sized(const vkk_kernel *kernel, const vkk_queue *queue,
                                   const vkk_sized_call *call, vkk_event **event) {
  return queue_work(event, [&] { return launch_call(kernel, queue, Call(call)); });
}
vkk_error *vkk_kernel_autotune(const vkk_kernel *kernel, const vkk_queue *queue,
                               const vkk_call *candidates, size_t count, const char *problem,
                               size_t *best, bool *remembered) {
  return guarded(
      [&] { tune_calls(kernel, queue, list(candidates, count), problem, best, remembered); });
}
vkk_error *vkk_kernel_autotune_sized(const vkk_kernel *kernel, const vkk_queue *queue,
                                     const vkk_sized_call *candidates, size_t count,
                                     const char *problem, size_t *best, bool *remembered) {
  return guarded(
      [&] { tune_calls(kernel, queue, list(candidates, count), problem, best, remembered); });
}
void vkk_kernel_release(vkk_kernel *kernel) { delete kernel; }

vkk_error *vkk_graph_create(const vkk_queue *queue, vkk_graph **graph) {
  return create(graph, [&] { return vkk::Graph(present(queue)->value); });
}
vkk_error *vkk_graph_add(vkk_graph *graph, const vkk_kernel *kernel, const vkk_call *call,
                         size_t *number) {
  return guarded([&] { add_call(graph, kernel, Call(call), number); });
}
vkk_error *vkk_graph_add_sized(vkk_graph *graph, const vkk_kernel *kernel,
                               const vkk_sized_call *call, size_t *number) {
  return guarded([&] { add_call(graph, kernel, Call(call), number); });
}
vkk_error *vkk_graph_set(vkk_graph *graph, size_t number, const vkk_argument *argument) {
  return vkk_graph_set_sized(graph, number, argument, sizeof *argument);
}
vkk_error *vkk_graph_set_sized(vkk_graph *graph, size_t number, const vkk_argument *argument,
                               size_t size) {
  return guarded([&] {
    vkk::Argument own = argument_from_c(argument, size);
    present(graph)->value.set(number, own.name, own);
  });
}
vkk_error *vkk_graph_replay(vkk_graph *graph, vkk_event **event) {
  return queue_work(event, [&] { return present(graph)->value.replay(); });
}
void vkk_graph_release(vkk_graph *graph) { delete graph; }

vkk_error *vkk_job_create(const vkk_queue *queue, const vkk_kernel *kernel, vkk_job **job) {
  return create(job, [&] { return vkk::Job(present(queue)->value, present(kernel)->value); });
}
vkk_error *vkk_job_value(vkk_job *job, const vkk_argument *argument) {
  return vkk_job_value_sized(job, argument, sizeof *argument);
}
vkk_error *vkk_job_value_sized(vkk_job *job, const vkk_argument *argument, size_t size) {
  return guarded([&] {
    vkk::Argument own = argument_from_c(argument, size);
    present(job)->value.value(own.name, own);
  });
}
vkk_error *vkk_job_input(vkk_job *job, const char *name, vkk_element_type type,
                         const vkk_shape *shape, const void *bytes, size_t size) {
  return guarded([&] {
    present(job)->value.input_bytes(present(name), from_c(type), from_c(shape),
                                    bytes_at(bytes, size));
  });
}
vkk_error *vkk_job_output(vkk_job *job, const char *name, vkk_element_type type,
                          const vkk_shape *shape, void *bytes, size_t size) {
  return guarded([&] {
    present(job)->value.output_bytes(present(name), from_c(type), from_c(shape),
                                     list(static_cast<std::byte *>(bytes), size));
  });
}
vkk_error *vkk_job_run(vkk_job *job, const vkk_launch *launch) {
  return vkk_job_run_sized(job, launch, sizeof *launch);
}
vkk_error *vkk_job_run_sized(vkk_job *job, const vkk_launch *launch, size_t size) {
  return guarded([&] {
    vkk_sized_call call{launch, size};
    present(job)->value.run(Call(&call).launch);
  });
}
void vkk_job_release(vkk_job *job) { delete job; }
