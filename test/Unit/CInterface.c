// Drives libvkk.so from C. Takes the bundle built from test/Runtime/Inputs/kernels.cpp.
#include <vkk/runtime_c.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect(bool holds, const char* what, int line) {
  if (holds)
    return;
  fprintf(stderr, "line %d: %s\n", line, what);
  exit(1);
}

static void expect_status(vkk_error* error, vkk_status status, const char* text, int line) {
  const char* message = vkk_error_message(error);
  expect(vkk_error_status(error) == status && strstr(message, text) != NULL, message, line);
  vkk_error_release(error);
}

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define FAILS(status, text, call) expect_status(call, status, text, __LINE__)
#define OK(call) FAILS(VKK_SUCCESS, "", call)

static const vkk_element_type int32 = {VKK_INT32, 0};
static const vkk_shape four = {1, {4}};
static const vkk_launch over_four = {.global = {1, {4}}};

static vkk_argument integer(const char* name, int64_t value) {
  return (vkk_argument){.name = name, .kind = VKK_ARGUMENT_SIGNED, .value.integer = value};
}

static vkk_argument array(const vkk_array* value) {
  return (vkk_argument){.kind = VKK_ARGUMENT_ARRAY, .value.array = value};
}

static bool holds(const vkk_array* values, int a, int b, int c, int d) {
  int got[4];
  OK(vkk_array_download(values, got, sizeof got));
  return got[0] == a && got[1] == b && got[2] == c && got[3] == d;
}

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

  int values[] = {1, 2, 3, 4};
  vkk_job* job;
  OK(vkk_job_create(queue, times, &job));
  OK(vkk_job_value(job, &minus_one));
  OK(vkk_job_output(job, "y", int32, &four, values, sizeof values));
  OK(vkk_job_run(job, &over_four));
  EXPECT(values[0] == -1 && values[3] == -4);
  vkk_job_release(job);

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
  EXPECT(argc == 2);
  vkk_bundle* bundle;
  vkk_kernel *times, *halve;
  FAILS(VKK_BAD_BUNDLE, "cannot open the bundle", vkk_bundle_load("", &bundle));
  OK(vkk_bundle_load(argv[1], &bundle));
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
  vkk_device_list_release(devices);
  OK(vkk_kernel_check_support(times, device));
  OK(vkk_device_queue(device, 0, &queue));
  vkk_device_release(device);
  OK(vkk_array_create(queue, int32, &four, 0, &y));

  test_arrays(queue, y);
  test_launches(queue, times, y);
  test_fault(queue, halve, y);
  vkk_queue_release(queue);
  vkk_kernel_release(times);
  vkk_kernel_release(halve);
  vkk_array_release(y);
}
