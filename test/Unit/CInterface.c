// Drives libvkk.so from C. Takes the bundles built from test/Runtime/Inputs/kernels.cpp and from
// test/Cuda/Inputs/bundled.cu.
#include "CChecks.h"

#include <dirent.h>

static void test_arrays(const vkk_queue* queue, const vkk_array* y) {
  vkk_array *reversed, *spare, *square, *flipped, *row;
  OK(vkk_array_upload(y, (int[]){1, 2, 3, 4}, 16, NULL));
  OK(vkk_array_sliced(y, 0, NULL, NULL, -1, &reversed));
  vkk_geometry geometry;
  OK(vkk_array_geometry(reversed, &geometry));
  EXPECT(geometry.byte_offset == 12 && geometry.byte_strides[0] == -4 && geometry.type.size == 4);
  OK(vkk_array_create(queue, int32, &four, VKK_PINNED, &spare));
  OK(vkk_array_copy_from(spare, reversed, NULL));
  OK(vkk_array_reshaped(spare, &(vkk_shape){2, {2, 2}}, &square));
  OK(vkk_array_transposed(square, &flipped));
  OK(vkk_array_indexed(flipped, 0, 1, &row));
  OK(vkk_array_fill(row, &(int){9}, NULL));
  EXPECT(holds(spare, 4, 9, 2, 9));
  void* data;
  OK(vkk_array_data(row, &data));
  EXPECT(*(int*)data == 9);
  vkk_array* all[] = {reversed, spare, square, flipped, row};
  for (int i = 0; i < 5; ++i)
    vkk_array_release(all[i]);

  FAILS(VKK_INVALID_ARGUMENT, "NULL", vkk_array_transposed(NULL, &row));
  EXPECT(row == NULL);
  FAILS(VKK_INVALID_ARGUMENT, "at most 8", vkk_array_reshaped(y, &(vkk_shape){9, {0}}, &row));
}

static void test_views(const vkk_queue* queue) {
  vkk_array *grid, *lifted, *diagonal;
  bool is_column_major = false;
  OK(vkk_array_create(queue, int32, &(vkk_shape){2, {4, 4}}, VKK_COLUMN_MAJOR, &grid));
  OK(vkk_array_upload(grid, (int[16]){[0] = 1, [5] = 2, [10] = 3, [15] = 4}, 64, NULL));
  OK(vkk_array_viewed(grid, &(vkk_geometry){int32, 0, four, {20}}, &diagonal));
  OK(vkk_array_with_new_axis(diagonal, 0, &lifted));
  vkk_geometry geometry;
  OK(vkk_array_geometry(lifted, &geometry));
  OK(vkk_array_is_column_major(lifted, &is_column_major));
  EXPECT(is_column_major && geometry.shape.rank == 2 && holds(lifted, 1, 2, 3, 4));
  EXPECT(strcmp(vkk_element_kind_name(geometry.type.kind), "int32") == 0);
  EXPECT(vkk_element_kind_size(VKK_COMPLEX128) == 16 && vkk_element_kind_size(VKK_RECORD) == 0);
  vkk_array_release(grid);
  vkk_array_release(lifted);
  vkk_array_release(diagonal);
}

static void test_queues(const vkk_device* device, const vkk_queue* queue, const vkk_array* y) {
  vkk_queue *copies, *followed;
  vkk_array* moved;
  vkk_event *start, *uploaded, *end;
  vkk_statistics before, after;
  OK(vkk_device_statistics(device, &before));
  OK(vkk_device_copy_queue(device, &copies));
  OK(vkk_array_on(y, copies, &moved));
  OK(vkk_array_queue(moved, &followed));
  EXPECT(vkk_queue_equal(followed, copies) && !vkk_queue_equal(followed, queue));
  OK(vkk_queue_mark(queue, &start));
  OK(vkk_array_upload(moved, (int[]){5, 6, 7, 8}, 16, &uploaded));
  OK(vkk_queue_flush(copies));
  OK(vkk_queue_wait_for(queue, uploaded));
  OK(vkk_queue_mark(queue, &end));
  OK(vkk_event_wait(end));
  bool ready = false;
  double seconds = -1;
  OK(vkk_event_ready(uploaded, &ready));
  OK(vkk_event_seconds_since(end, start, &seconds));
  EXPECT(ready && seconds >= 0 && holds(y, 5, 6, 7, 8));

  // The staging memory is allocated again once the pool has been emptied.
  OK(vkk_device_wait(device));
  OK(vkk_device_statistics(device, &after));
  EXPECT(after.downloaded_bytes == before.downloaded_bytes + 16);
  OK(vkk_device_trim(device));
  EXPECT(holds(y, 5, 6, 7, 8));
  before = after;
  OK(vkk_device_statistics(device, &after));
  EXPECT(after.allocations == before.allocations + 1);
  vkk_event_release(start);
  vkk_event_release(uploaded);
  vkk_event_release(end);
  vkk_array_release(moved);
  vkk_queue_release(followed);
  vkk_queue_release(copies);
}

static void keep_text(void* context, const char* text, size_t length) {
  snprintf(context, 64, "%.*s", (int)length, text);
}

static void test_print(const vkk_device* device, const vkk_bundle* bundle) {
  char text[64] = "";
  vkk_device *second, *owner;
  vkk_queue* queue;
  vkk_kernel* say;
  OK(vkk_device_open(&(vkk_device_options){.on_print = keep_text, .print_context = text}, &second));
  OK(vkk_device_queue(second, 1, &queue));
  OK(vkk_queue_device(queue, &owner));
  EXPECT(vkk_device_equal(owner, second) && !vkk_device_equal(owner, device));
  OK(vkk_bundle_kernel(bundle, "say", &say));
  vkk_argument number = {.kind = VKK_ARGUMENT_BYTES, .value.bytes = &(int){42}, .type = int32};
  OK(vkk_kernel_launch(say, queue, &(vkk_call){{.global = {1, {1}}}, &number, 1}, NULL));
  OK(vkk_queue_wait(queue));
  EXPECT(strcmp(text, "42 from 0\n") == 0);
  vkk_kernel_release(say);
  vkk_queue_release(queue);
  vkk_device_release(owner);
  vkk_device_release(second);
}

static void test_job(const vkk_queue* queue, const vkk_bundle* bundle) {
  const vkk_element_type float32 = {VKK_FLOAT32, 0};
  float x[] = {1, 2, 3, 4}, y[] = {1, 1, 1, 1};
  vkk_kernel* saxpy;
  vkk_job* job;
  OK(vkk_bundle_kernel(bundle, "saxpy", &saxpy));
  OK(vkk_job_create(queue, saxpy, &job));
  vkk_kernel_release(saxpy);
  OK(vkk_job_value(job, &(vkk_argument){"a", VKK_ARGUMENT_REAL, .value.real = 0.5}));
  OK(vkk_job_input(job, "x", float32, &four, x, sizeof x));
  OK(vkk_job_output(job, "y", float32, &four, y, sizeof y));
  OK(vkk_job_run(job, &over_four));
  EXPECT(y[0] == 1.5F && y[3] == 3);
  vkk_job_release(job);
}

static vkk_bundle_file read_file(const char* folder, const char* name) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  FILE* file = fopen(path, "rb");
  EXPECT(file != NULL);
  enum { room = 1 << 20 };
  void* bytes = malloc(room);
  size_t size = fread(bytes, 1, room, file);
  fclose(file);
  return (vkk_bundle_file){strdup(name), bytes, size};
}

static vkk_bundle* load_through_memory(const char* folder) {
  vkk_bundle_file files[1024];
  size_t count = 0;
  DIR* listing = opendir(folder);
  EXPECT(listing != NULL);
  for (const struct dirent* entry; count < 1024 && (entry = readdir(listing)) != NULL;)
    if (entry->d_name[0] != '.')
      files[count++] = read_file(folder, entry->d_name);
  closedir(listing);
  vkk_bundle* bundle;
  OK(vkk_bundle_from_memory(files, count, &bundle));
  for (size_t i = 0; i < count; ++i) {
    free((void*)files[i].name);
    free((void*)files[i].bytes);
  }
  return bundle;
}

static void test_bundle(const vkk_bundle* bundle) {
  vkk_name_list *kernels, *required, *optional;
  bool has_opencl = false;
  EXPECT(strstr(vkk_bundle_manifest(bundle), "\"format_version\"") != NULL);
  OK(vkk_bundle_kernel_names(bundle, &kernels));
  OK(vkk_bundle_has_backend(bundle, VKK_OPENCL, &has_opencl));
  OK(vkk_bundle_requirements(bundle, VKK_VULKAN, &required, &optional));
  EXPECT(has_opencl && lists(vkk_name_list_names(kernels), "halve"));
  EXPECT(lists(vkk_name_list_names(required), "shaderFloat64"));
  EXPECT(lists(vkk_name_list_names(optional), "pushDescriptor"));
  vkk_name_list_release(kernels);
  vkk_name_list_release(required);
  vkk_name_list_release(optional);
}

static void test_variable(const vkk_queue* queue, const char* folder) {
  vkk_bundle* bundle;
  vkk_array *factors, *missing;
  float values[2];
  OK(vkk_bundle_load(folder, &bundle));
  OK(vkk_bundle_variable(bundle, queue, "factors", &factors));
  FAILS(VKK_INVALID_ARGUMENT, "'terms'", vkk_bundle_variable(bundle, queue, "terms", &missing));
  vkk_bundle_release(bundle);
  OK(vkk_array_download(factors, values, sizeof values));
  EXPECT(values[0] == 2 && values[1] == 3);
  vkk_array_release(factors);
}

static void test_launches(const vkk_queue* queue, const vkk_kernel* times, const vkk_array* y) {
  const vkk_kernel_info* info = vkk_kernel_get_info(times);
  EXPECT(info->parameter_count == 2 && info->parameters[0].kind == VKK_SPEC);
  EXPECT(info->parameters[1].written && strcmp(info->parameters[1].name, "y") == 0);

  vkk_argument arguments[] = {integer(NULL, 3), array(y)};
  vkk_call call = {over_four, arguments, 2};
  vkk_graph* graph;
  OK(vkk_graph_create(queue, &graph));
  OK(vkk_graph_add(graph, times, &call, NULL));
  vkk_argument minus_one = integer("factor", -1);
  OK(vkk_graph_set(graph, 0, &minus_one));
  OK(vkk_graph_replay(graph, NULL));
  vkk_graph_release(graph);

  call.launch.timed = true;
  vkk_event* event;
  double seconds = -1;
  OK(vkk_kernel_launch(times, NULL, &call, &event));
  OK(vkk_event_seconds(event, &seconds));
  EXPECT(seconds >= 0 && holds(y, -3, -6, -9, -12));
  vkk_event_release(event);

  size_t best = 9;
  vkk_call candidates[] = {call, call};
  candidates[0].launch.local = (vkk_size3){1, {100000}};
  OK(vkk_kernel_autotune(times, queue, candidates, 2, NULL, &best, NULL));
  EXPECT(best == 1);
}

static void test_fault(const vkk_queue* queue, const vkk_kernel* halve, const vkk_array* y) {
  OK(vkk_array_upload(y, (int[]){2, 3, 4, 6}, 16, NULL));
  vkk_argument argument = array(y);
  OK(vkk_kernel_launch(halve, queue, &(vkk_call){over_four, &argument, 1}, NULL));
  vkk_error* error = vkk_queue_wait(queue);
  const vkk_fault* fault = vkk_error_fault(error);
  EXPECT(fault != NULL && strcmp(fault->kernel, "halve") == 0 && fault->invocation[0] == 1);
  vkk_error_release(error);
  EXPECT(holds(y, 1, 3, 2, 3));
}

int main(int argc, char** argv) {
  EXPECT(argc == 4);
  vkk_bundle* bundle;
  vkk_kernel *times, *halve;
  FAILS(VKK_BAD_BUNDLE, "cannot open the bundle", vkk_bundle_load("", &bundle));
  OK(vkk_bundle_load(argv[1], &bundle));
  test_bundle(bundle);
  OK(vkk_bundle_kernel(bundle, "times", &times));
  OK(vkk_bundle_kernel(bundle, "halve", &halve));
  vkk_bundle_release(bundle);

  vkk_device_list* devices;
  vkk_device* device;
  vkk_queue* queue;
  vkk_array* y;
  OK(vkk_list_devices(VKK_ANY_BACKEND, NULL, &devices));
  const vkk_device_info* first = vkk_device_list_at(devices, 0);
  OK(vkk_device_open(&(vkk_device_options){.device = first->name}, &device));
  EXPECT(vkk_device_get_info(device)->features.count == first->features.count);
  EXPECT(first->max_invocations >= 128 && vkk_device_list_at(devices, 1000) == NULL);
  OK(vkk_kernel_check_listed_support(times, devices, 0));
  FAILS(VKK_INVALID_ARGUMENT, "no position", vkk_kernel_check_listed_support(times, devices, 1000));
  vkk_device_list_release(devices);
  OK(vkk_kernel_check_support(times, device));
  OK(vkk_device_queue(device, 0, &queue));
  OK(vkk_array_create(queue, int32, &four, 0, &y));

  test_arrays(queue, y);
  test_views(queue);
  test_variable(queue, argv[2]);
  test_queues(device, queue, y);
  test_engine(device, times, y);
  test_images(device, queue, argv[3]);
  test_longer_structs(device, queue, times, y);
  bundle = load_through_memory(argv[1]);
  test_print(device, bundle);
  vkk_device_release(device);
  test_job(queue, bundle);
  vkk_bundle_release(bundle);
  OK(vkk_array_upload(y, (int[]){1, 2, 3, 4}, 16, NULL));
  test_launches(queue, times, y);
  test_fault(queue, halve, y);
  vkk_queue_release(queue);
  vkk_kernel_release(times);
  vkk_kernel_release(halve);
  vkk_array_release(y);
}
