// Fills the first release's structs in the ways that an added member would break: by position, and
// member by member over garbage.
#include <vkk/runtime_c.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const vkk_element_type int32 = {VKK_INT32, 4};
static const vkk_shape four = {1, {4}};
static const vkk_launch over_four = {{1, {4}}, {0, {0}}, {0, {0}}, NULL, 0, false};

static void check(vkk_error* error) {
  if (error == NULL)
    return;
  fprintf(stderr, "%s\n", vkk_error_message(error));
  exit(1);
}

static const char* culprit(vkk_status status) {
  switch (status) {
  case VKK_SUCCESS: return "nobody";
  case VKK_INVALID_ARGUMENT:
  case VKK_BAD_BUNDLE:
  case VKK_KERNEL_FAULT: return "caller";
  case VKK_NO_DEVICE:
  case VKK_UNSUPPORTED:
  case VKK_OUT_OF_MEMORY:
  case VKK_DEVICE_LOST:
  case VKK_DRIVER_FAILURE: return "device";
  }
  return "unknown";
}

static void show(const char* label, const vkk_array* array) {
  int y[4];
  check(vkk_array_download(array, y, sizeof y));
  printf("%s: %d %d %d %d\n", label, y[0], y[1], y[2], y[3]);
}

static void on_print(void* label, const char* text, size_t length) {
  printf("%s: %.*s", (const char*)label, (int)length, text);
}

static vkk_device* open_device(void) {
  vkk_device_options options;
  memset(&options, 0xa5, sizeof options);
  options.backend = VKK_ANY_BACKEND;
  options.device = NULL;
  options.on_print = on_print;
  options.print_context = "printed";
  options.print_bytes = 0;
  vkk_device* device;
  check(vkk_device_open(&options, &device));
  return device;
}

static void launch_over_garbage(const vkk_kernel* scale, const vkk_array* y) {
  vkk_argument arguments[2];
  memset(arguments, 0xa5, sizeof arguments);
  arguments[0].name = arguments[1].name = NULL;
  arguments[0].kind = VKK_ARGUMENT_SIGNED;
  arguments[0].value.integer = 3;
  arguments[1].kind = VKK_ARGUMENT_ARRAY;
  arguments[1].value.array = y;
  vkk_call call;
  memset(&call, 0xa5, sizeof call);
  call.launch.global.dimensions = 1;
  call.launch.global.numbers[0] = 4;
  call.launch.local.dimensions = call.launch.offset.dimensions = 0;
  call.launch.after_count = 0;
  call.launch.timed = false;
  call.arguments = arguments;
  call.argument_count = 2;
  check(vkk_kernel_launch(scale, NULL, &call, NULL));
}

static void replay(const vkk_queue* queue, const vkk_kernel* scale, const vkk_call* call) {
  vkk_argument factor = {"factor", VKK_ARGUMENT_SIGNED, {.integer = -2}, int32};
  vkk_graph* graph;
  check(vkk_graph_create(queue, &graph));
  check(vkk_graph_add(graph, scale, call, NULL));
  check(vkk_graph_set(graph, 0, &factor));
  check(vkk_graph_replay(graph, NULL));
  vkk_graph_release(graph);
}

static void show_statistics(const vkk_device* device) {
  struct {
    vkk_statistics statistics;
    int guard;
  } guarded = {{0, 0, 0, 0, 0, 0, 0}, 77};
  check(vkk_device_statistics(device, &guarded.statistics));
  printf("%d dispatches, %d bytes, guard %d\n", (int)guarded.statistics.dispatches,
         (int)guarded.statistics.downloaded_bytes, guarded.guard);
}

static void run_job(const vkk_queue* queue, const vkk_kernel* scale, const vkk_argument* factor) {
  int y[] = {1, 2, 3, 4};
  vkk_job* job;
  check(vkk_job_create(queue, scale, &job));
  check(vkk_job_value(job, factor));
  check(vkk_job_output(job, "y", int32, &four, y, sizeof y));
  check(vkk_job_run(job, &over_four));
  printf("job: %d %d %d %d\n", y[0], y[1], y[2], y[3]);
  vkk_job_release(job);
}

int main(int argc, char** argv) {
  vkk_device* device = open_device();
  vkk_bundle* bundle;
  vkk_kernel *scale, *report;
  vkk_queue* queue;
  vkk_array* y;
  check(vkk_bundle_load(argv[argc - 1], &bundle));
  check(vkk_bundle_kernel(bundle, "scale", &scale));
  check(vkk_bundle_kernel(bundle, "report", &report));
  check(vkk_device_queue(device, 0, &queue));
  check(vkk_array_create(queue, int32, &four, 0, &y));
  check(vkk_array_upload(y, (int[]){1, 2, 3, 4}, 16, NULL));

  const vkk_kernel_info* info = vkk_kernel_get_info(scale);
  printf("%s: %s %s\n", info->name, info->parameters[0].name, info->parameters[1].name);

  launch_over_garbage(scale, y);
  show("launched", y);

  vkk_argument arguments[] = {{"factor", VKK_ARGUMENT_SIGNED, {.integer = 5}, int32},
                              {"y", VKK_ARGUMENT_ARRAY, {y}, int32}};
  vkk_call calls[] = {{over_four, arguments, 2}, {over_four, arguments, 2}};
  replay(queue, scale, &calls[0]);
  show("replayed", y);

  vkk_call print_once = {{{1, {1}}, {0, {0}}, {0, {0}}, NULL, 0, false}, &arguments[1], 1};
  check(vkk_kernel_launch(report, queue, &print_once, NULL));
  check(vkk_device_wait(device));
  show_statistics(device);
  run_job(queue, scale, &arguments[0]);

  size_t best;
  calls[0].launch.local = (vkk_size3){1, {vkk_device_get_info(device)->max_invocations + 1}};
  check(vkk_kernel_autotune(scale, queue, calls, 2, NULL, &best, NULL));
  printf("best: %zu\n", best);

  vkk_error* error = vkk_kernel_launch(scale, queue, &print_once, NULL);
  printf("refused: %s\n", culprit(vkk_error_status(error)));
  vkk_error_release(error);

  vkk_array_release(y);
  vkk_queue_release(queue);
  vkk_kernel_release(report);
  vkk_kernel_release(scale);
  vkk_bundle_release(bundle);
  vkk_device_release(device);
}
