// Plays a program built against a later header, whose structs have a member that is unknown here.
#include "CChecks.h"

static void test_options(void) {
  vkk_device* device;
  LONGER(vkk_device_options) options = {.base.device = "no such device"};
  FAILS(VKK_NO_DEVICE, "no such device",
        vkk_device_open_sized(&options.base, sizeof options, &device));
  options.base.device = NULL;
  OK(vkk_device_open_sized(&options.base, sizeof options, &device));
  vkk_device_release(device);

  options.later = 1;
  UNKNOWN(vkk_device_options, vkk_device_open_sized(&options.base, sizeof options, &device));
  EXPECT(device == NULL);
  BAD_SIZE(vkk_device_options, vkk_device_open_sized(&options.base, sizeof(void*), &device));
}

static void test_device_results(const vkk_device* device, const vkk_array* y) {
  LONGER(vkk_device_info) info = {.later = 1};
  OK(vkk_device_get_info_sized(device, &info.base, sizeof info));
  EXPECT(info.later == 0 && strcmp(info.base.name, vkk_device_get_info(device)->name) == 0);
  BAD_SIZE(vkk_device_info, vkk_device_get_info_sized(device, &info.base, 8));

  vkk_device_list* devices;
  OK(vkk_list_devices(VKK_ANY_BACKEND, NULL, &devices));
  info.later = 1;
  OK(vkk_device_list_at_sized(devices, 0, &info.base, sizeof info));
  EXPECT(info.later == 0 && info.base.name == vkk_device_list_at(devices, 0)->name);
  FAILS(VKK_INVALID_ARGUMENT, "no position 1000",
        vkk_device_list_at_sized(devices, 1000, &info.base, sizeof info));
  vkk_device_list_release(devices);

  vkk_statistics_2 before = {.replays = UINT64_MAX};
  LONGER(vkk_statistics_2) after = {.base.replays = UINT64_MAX, .later = 1};
  OK(vkk_device_statistics_sized(device, &before.base, sizeof before.base));
  OK(vkk_array_download(y, (int[4]){0}, 16));
  OK(vkk_device_statistics_sized(device, &after.base.base, sizeof after));
  EXPECT(before.replays == UINT64_MAX && after.base.replays != UINT64_MAX && after.later == 0);
  EXPECT(after.base.base.downloaded_bytes == before.base.downloaded_bytes + 16);
  FAILS(VKK_INVALID_ARGUMENT, "vkk_statistics that is needed is NULL",
        vkk_device_statistics_sized(device, NULL, sizeof after));
}

static void test_kernel_results(const vkk_kernel* times) {
  LONGER(vkk_kernel_info) info = {.later = 1};
  OK(vkk_kernel_get_info_sized(times, &info.base, sizeof info));
  EXPECT(info.later == 0 && info.base.parameter_count == 2);
  EXPECT(strcmp(info.base.name, "times") == 0 && strcmp(info.base.parameters[1].name, "y") == 0);

  LONGER(vkk_parameter) y = {.later = 1};
  OK(vkk_kernel_parameter_sized(times, 1, &y.base, sizeof y));
  EXPECT(y.later == 0 && y.base.kind == VKK_VIEW && strcmp(y.base.name, "y") == 0);
  FAILS(VKK_INVALID_ARGUMENT, "no position 2",
        vkk_kernel_parameter_sized(times, 2, &y.base, sizeof y));
}

static void test_calls(const vkk_queue* queue, const vkk_kernel* times, const vkk_array* y) {
  LONGER(vkk_launch_2) launch = {{over_four, NULL}, 0};
  LONGER(vkk_argument) arguments[] = {{integer("factor", 3), 0}, {array(y), 0}};
  arguments[1].base.name = "y";
  vkk_sized_call call = {&launch.base.base, sizeof launch, &arguments->base, sizeof *arguments, 2};
  OK(vkk_array_upload(y, (int[]){1, 2, 3, 4}, 16, NULL));
  OK(vkk_kernel_launch_sized(times, queue, &call, NULL));
  EXPECT(holds(y, 3, 6, 9, 12));

  vkk_graph* graph;
  OK(vkk_graph_create(queue, &graph));
  OK(vkk_graph_add_sized(graph, times, &call, NULL));
  arguments[0].base.value.integer = -1;
  OK(vkk_graph_set_sized(graph, 0, &arguments[0].base, sizeof arguments[0]));

  launch.later = UINT64_C(1) << 63;
  UNKNOWN(vkk_launch, vkk_kernel_launch_sized(times, queue, &call, NULL));
  UNKNOWN(vkk_launch, vkk_graph_add_sized(graph, times, &call, NULL));
  launch.later = 0;
  arguments[1].later = 1;
  UNKNOWN(vkk_argument, vkk_kernel_launch_sized(times, queue, &call, NULL));
  UNKNOWN(vkk_argument, vkk_graph_set_sized(graph, 0, &arguments[1].base, sizeof arguments[1]));
  arguments[1].later = 0;

  const size_t bad_sizes[] = {0, sizeof(vkk_launch) - 8, sizeof(vkk_launch) + 1, SIZE_MAX - 7};
  for (int i = 0; i < 4; ++i) {
    vkk_sized_call bad = call;
    bad.launch_size = bad_sizes[i];
    BAD_SIZE(vkk_launch, vkk_kernel_launch_sized(times, queue, &bad, NULL));
  }
  vkk_sized_call swapped = {&launch.base.base, sizeof launch, &arguments->base, 2,
                            sizeof *arguments};
  BAD_SIZE(vkk_argument, vkk_kernel_launch_sized(times, queue, &swapped, NULL));

  // Nothing that was refused has been queued or added.
  OK(vkk_graph_replay(graph, NULL));
  EXPECT(holds(y, -3, -6, -9, -12));
  vkk_graph_release(graph);

  // Each candidate has sizes of its own.
  vkk_launch too_wide = {.global = {1, {4}}, .local = {1, {100000}}};
  vkk_sized_call candidates[] = {call, call};
  candidates[0].launch = &too_wide;
  candidates[0].launch_size = sizeof too_wide;
  size_t best = 9;
  OK(vkk_kernel_autotune_sized(times, queue, candidates, 2, NULL, &best, NULL));
  EXPECT(best == 1);
  launch.later = 1;
  UNKNOWN(vkk_launch, vkk_kernel_autotune_sized(times, queue, candidates, 2, NULL, &best, NULL));
}

static void test_job(const vkk_queue* queue, const vkk_kernel* times) {
  int y[] = {1, 2, 3, 4};
  LONGER(vkk_launch_2) launch = {{over_four, NULL}, 1};
  LONGER(vkk_argument) factor = {integer("factor", 5), 1};
  vkk_job* job;
  OK(vkk_job_create(queue, times, &job));
  OK(vkk_job_output(job, "y", int32, &four, y, sizeof y));
  UNKNOWN(vkk_argument, vkk_job_value_sized(job, &factor.base, sizeof factor));
  UNKNOWN(vkk_launch, vkk_job_run_sized(job, &launch.base.base, sizeof launch));
  launch.later = factor.later = 0;
  OK(vkk_job_value_sized(job, &factor.base, sizeof factor));
  OK(vkk_job_run_sized(job, &launch.base.base, sizeof launch));
  EXPECT(y[0] == 5 && y[3] == 20);
  vkk_job_release(job);
}

void test_longer_structs(const vkk_device* device, const vkk_queue* queue, const vkk_kernel* times,
                         const vkk_array* y) {
  test_options();
  test_device_results(device, y);
  test_kernel_results(times);
  test_calls(queue, times, y);
  test_job(queue, times);
}
