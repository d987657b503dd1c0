// The runtime for C, and for any language that can call C. It mirrors <vkk/runtime.h>, whose
// comments and docs/runtime.md say what each call does.
//
// A call that can fail returns NULL on success, and otherwise an error that the caller releases.
// Results go through the last parameters. Each handle is released once, in any order: it keeps
// alive what it needs. Releasing NULL does nothing. A `vkk_event**` may be NULL if the event is not
// wanted. Strings and lists that a handle gives out live as long as it does.
#ifndef VKK_RUNTIME_C_H
#define VKK_RUNTIME_C_H

#include <vkk/runtime/export.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vkk_error vkk_error;
typedef struct vkk_device_list vkk_device_list;
typedef struct vkk_device vkk_device;
typedef struct vkk_queue vkk_queue;
typedef struct vkk_event vkk_event;
typedef struct vkk_array vkk_array;
typedef struct vkk_image vkk_image;
typedef struct vkk_bundle vkk_bundle;
typedef struct vkk_kernel vkk_kernel;
typedef struct vkk_graph vkk_graph;
typedef struct vkk_job vkk_job;
typedef struct vkk_recording vkk_recording;
typedef struct vkk_name_list vkk_name_list;

typedef struct vkk_names {
  const char* const* items;
  size_t count;
} vkk_names;

VKK_API vkk_names vkk_name_list_names(const vkk_name_list* list);
VKK_API void vkk_name_list_release(vkk_name_list* list);

// Errors

typedef enum vkk_status {
  VKK_SUCCESS,
  VKK_INVALID_ARGUMENT,
  VKK_BAD_BUNDLE,
  VKK_NO_DEVICE,
  VKK_UNSUPPORTED,
  VKK_OUT_OF_MEMORY,
  VKK_DEVICE_LOST,
  VKK_KERNEL_FAULT,
  VKK_DRIVER_FAILURE
} vkk_status;
// A later value stays outside its enum, or an older program's `switch` would get a warning.
#define VKK_OUTPUT_FAILURE ((vkk_status)9)

typedef struct vkk_fault {
  const char *message, *kernel, *file;
  uint32_t line;
  int64_t invocation[3];
  size_t detail_count;
  const char* detail_names[2];
  int64_t detail_values[2];
} vkk_fault;

VKK_API vkk_status vkk_error_status(const vkk_error* error);
VKK_API const char* vkk_error_message(const vkk_error* error);
/// NULL unless the status is VKK_KERNEL_FAULT.
VKK_API const vkk_fault* vkk_error_fault(const vkk_error* error);
VKK_API void vkk_error_release(vkk_error* error);

// Devices, queues and events

typedef enum vkk_backend { VKK_ANY_BACKEND, VKK_VULKAN, VKK_OPENCL } vkk_backend;
typedef enum vkk_device_kind {
  VKK_DISCRETE_GPU,
  VKK_INTEGRATED_GPU,
  VKK_OTHER_DEVICE,
  VKK_CPU
} vkk_device_kind;

typedef enum vkk_element_kind {
  VKK_BOOL,
  VKK_INT8,
  VKK_INT16,
  VKK_INT32,
  VKK_INT64,
  VKK_UINT8,
  VKK_UINT16,
  VKK_UINT32,
  VKK_UINT64,
  VKK_FLOAT16,
  VKK_BFLOAT16,
  VKK_FLOAT32,
  VKK_FLOAT64,
  VKK_COMPLEX64,
  VKK_COMPLEX128,
  VKK_ADDRESS,
  VKK_RECORD
} vkk_element_kind;

typedef struct vkk_workgroup_matrices {
  uint32_t m, n, k;
  vkk_element_kind a, b, accumulator;
  uint32_t invocations;
} vkk_workgroup_matrices;

typedef struct vkk_device_info {
  size_t index;
  vkk_backend backend;
  vkk_device_kind kind;
  const char *name, *driver;
  vkk_names targets, features, matrices;
  uint32_t max_invocations, max_workgroup_size[3], max_groups[3], max_shared_bytes;
  uint32_t max_bindings, max_sets;
  uint64_t max_bound_bytes, max_allocation_bytes;
  uint32_t binding_alignment, subgroup_size, min_subgroup_size, max_subgroup_size;
  uint32_t max_matrix_extent, matrix_shared_bytes;
  const vkk_workgroup_matrices* workgroup_matrices;
  size_t workgroup_matrix_count;
} vkk_device_info;

/// Zero gives each member's default, and NULL for the whole struct gives them all.
typedef struct vkk_device_options {
  vkk_backend backend;
  const char* device;
  void (*on_print)(void* context, const char* text, size_t length);
  void* print_context;
  uint32_t print_bytes;
} vkk_device_options;

typedef struct vkk_statistics {
  uint64_t dispatches, barriers, submissions, pipelines, pipelines_from_disk, allocations;
  uint64_t downloaded_bytes;
} vkk_statistics;

/// For vkk_device_statistics_sized.
typedef struct vkk_statistics_2 {
  vkk_statistics base;
  uint64_t replays;
} vkk_statistics_2;

VKK_API vkk_error* vkk_list_devices(vkk_backend backend, const char* device,
                                    vkk_device_list** list);
/// NULL past the end.
VKK_API const vkk_device_info* vkk_device_list_at(const vkk_device_list* list, size_t position);
VKK_API void vkk_device_list_release(vkk_device_list* list);

VKK_API vkk_error* vkk_device_open(const vkk_device_options* options, vkk_device** device);
VKK_API const vkk_device_info* vkk_device_get_info(const vkk_device* device);
VKK_API vkk_error* vkk_device_queue(const vkk_device* device, unsigned index, vkk_queue** queue);
VKK_API vkk_error* vkk_device_copy_queue(const vkk_device* device, vkk_queue** queue);
VKK_API vkk_error* vkk_device_wait(const vkk_device* device);
VKK_API vkk_error* vkk_device_trim(const vkk_device* device);
VKK_API vkk_error* vkk_device_statistics(const vkk_device* device, vkk_statistics* statistics);
/// Whether both handles name one open device.
VKK_API bool vkk_device_equal(const vkk_device* device, const vkk_device* other);
VKK_API void vkk_device_release(vkk_device* device);

VKK_API vkk_error* vkk_queue_device(const vkk_queue* queue, vkk_device** device);
VKK_API vkk_error* vkk_queue_flush(const vkk_queue* queue);
VKK_API vkk_error* vkk_queue_wait(const vkk_queue* queue);
VKK_API vkk_error* vkk_queue_wait_for(const vkk_queue* queue, const vkk_event* event);
VKK_API vkk_error* vkk_queue_mark(const vkk_queue* queue, vkk_event** event);
VKK_API bool vkk_queue_equal(const vkk_queue* queue, const vkk_queue* other);
VKK_API void vkk_queue_release(vkk_queue* queue);

VKK_API vkk_error* vkk_event_wait(const vkk_event* event);
VKK_API vkk_error* vkk_event_ready(const vkk_event* event, bool* ready);
VKK_API vkk_error* vkk_event_seconds(const vkk_event* event, double* seconds);
VKK_API vkk_error* vkk_event_seconds_since(const vkk_event* event, const vkk_event* earlier,
                                           double* seconds);
VKK_API void vkk_event_release(vkk_event* event);

// Arrays

typedef struct vkk_element_type {
  vkk_element_kind kind;
  uint32_t size; ///< May be 0, except for a record.
} vkk_element_type;

/// Such as "float32"; NULL if there is no such kind.
VKK_API const char* vkk_element_kind_name(vkk_element_kind kind);
/// 0 for a record, or if there is no such kind.
VKK_API uint32_t vkk_element_kind_size(vkk_element_kind kind);

enum { VKK_MAX_RANK = 8 };

typedef struct vkk_shape {
  size_t rank;
  int64_t extents[VKK_MAX_RANK];
} vkk_shape;

typedef struct vkk_geometry {
  vkk_element_type type;
  int64_t byte_offset;
  vkk_shape shape;
  int64_t byte_strides[VKK_MAX_RANK];
} vkk_geometry;

enum { VKK_COLUMN_MAJOR = 1, VKK_PINNED = 2 };

/// `flags` combines VKK_COLUMN_MAJOR and VKK_PINNED.
VKK_API vkk_error* vkk_array_create(const vkk_queue* queue, vkk_element_type type,
                                    const vkk_shape* shape, unsigned flags, vkk_array** array);
VKK_API vkk_error* vkk_array_queue(const vkk_array* array, vkk_queue** queue);
VKK_API vkk_error* vkk_array_is_column_major(const vkk_array* array, bool* is_column_major);
VKK_API vkk_error* vkk_array_geometry(const vkk_array* array, vkk_geometry* geometry);
VKK_API vkk_error* vkk_array_data(const vkk_array* array, void** data);
VKK_API vkk_error* vkk_array_address(const vkk_array* array, uint64_t* address);
/// A bound that is NULL is left out.
VKK_API vkk_error* vkk_array_sliced(const vkk_array* array, size_t axis, const int64_t* start,
                                    const int64_t* stop, int64_t step, vkk_array** view);
VKK_API vkk_error* vkk_array_indexed(const vkk_array* array, size_t axis, int64_t index,
                                     vkk_array** view);
VKK_API vkk_error* vkk_array_with_new_axis(const vkk_array* array, size_t axis, vkk_array** view);
VKK_API vkk_error* vkk_array_transposed(const vkk_array* array, vkk_array** view);
VKK_API vkk_error* vkk_array_reshaped(const vkk_array* array, const vkk_shape* shape,
                                      vkk_array** view);
VKK_API vkk_error* vkk_array_viewed(const vkk_array* array, const vkk_geometry* geometry,
                                    vkk_array** view);
VKK_API vkk_error* vkk_array_on(const vkk_array* array, const vkk_queue* queue, vkk_array** view);
VKK_API vkk_error* vkk_array_upload(const vkk_array* array, const void* bytes, size_t size,
                                    vkk_event** event);
VKK_API vkk_error* vkk_array_download(const vkk_array* array, void* bytes, size_t size);
/// With zeros if `element` is NULL.
VKK_API vkk_error* vkk_array_fill(const vkk_array* array, const void* element, vkk_event** event);
VKK_API vkk_error* vkk_array_copy_from(const vkk_array* array, const vkk_array* source,
                                       vkk_event** event);
VKK_API vkk_error* vkk_array_set_name(const vkk_array* array, const char* name);
VKK_API void vkk_array_release(vkk_array* array);

// Bundles and launches

typedef struct vkk_bundle_file {
  const char* name;
  const void* bytes;
  size_t size;
} vkk_bundle_file;

typedef enum vkk_parameter_kind {
  VKK_VALUE,
  VKK_POINTER,
  VKK_VIEW,
  VKK_SPEC,
  VKK_SHARED_VIEW
} vkk_parameter_kind;
// In C++ this enum holds no value above 7.
#define VKK_IMAGE ((vkk_parameter_kind)5)
#define VKK_TEXTURE ((vkk_parameter_kind)6)
#define VKK_SAMPLER ((vkk_parameter_kind)7)

typedef struct vkk_parameter {
  const char* name;
  vkk_parameter_kind kind;
  vkk_element_type type;
  unsigned rank;
  bool written;
} vkk_parameter;

/// For vkk_kernel_parameter_sized.
typedef struct vkk_parameter_2 {
  vkk_parameter base;
  uint16_t layered, cube;
  uint32_t uniform_buffer; ///< Its kind is VKK_VALUE, and it also takes an array of one element.
} vkk_parameter_2;

typedef struct vkk_kernel_info {
  const char* name;
  bool is_array_kernel;
  const vkk_parameter* parameters;
  size_t parameter_count;
} vkk_kernel_info;

typedef struct vkk_size3 {
  unsigned dimensions; ///< 0 for none.
  int64_t numbers[3];
} vkk_size3;

typedef struct vkk_launch {
  vkk_size3 global, local, offset;
  const vkk_event* const* after;
  size_t after_count;
  bool timed;
} vkk_launch;

/// For a vkk_sized_call.
typedef struct vkk_launch_2 {
  vkk_launch base;
  const vkk_array* global_from;
} vkk_launch_2;

typedef enum vkk_argument_kind {
  VKK_ARGUMENT_ARRAY,
  VKK_ARGUMENT_SIGNED,
  VKK_ARGUMENT_UNSIGNED,
  VKK_ARGUMENT_REAL,
  VKK_ARGUMENT_BYTES
} vkk_argument_kind;
#define VKK_ARGUMENT_IMAGE ((vkk_argument_kind)5)
#define VKK_ARGUMENT_SAMPLER ((vkk_argument_kind)6)

typedef enum vkk_filter { VKK_LINEAR, VKK_NEAREST } vkk_filter;
typedef enum vkk_edge { VKK_CLAMP, VKK_REPEAT, VKK_MIRROR, VKK_BORDER } vkk_edge;

typedef struct vkk_sampler {
  vkk_filter filter, level_filter;
  vkk_edge edges[3];
  bool counts_texels;
} vkk_sampler;

typedef struct vkk_argument {
  const char* name; ///< NULL if it is given by position.
  vkk_argument_kind kind;
  union {
    const vkk_array* array;
    int64_t integer;
    uint64_t unsigned_integer;
    double real;
    const void* bytes;
    const vkk_image* image;
    const vkk_sampler* sampler;
  } value;
  vkk_element_type type; ///< Of `bytes`.
} vkk_argument;

/// A launch and its arguments.
typedef struct vkk_call {
  vkk_launch launch;
  const vkk_argument* arguments;
  size_t argument_count;
} vkk_call;

VKK_API vkk_error* vkk_bundle_load(const char* folder, vkk_bundle** bundle);
VKK_API vkk_error* vkk_bundle_from_memory(const vkk_bundle_file* files, size_t count,
                                          vkk_bundle** bundle);
VKK_API const char* vkk_bundle_manifest(const vkk_bundle* bundle);
VKK_API vkk_error* vkk_bundle_kernel_names(const vkk_bundle* bundle, vkk_name_list** names);
VKK_API vkk_error* vkk_bundle_has_backend(const vkk_bundle* bundle, vkk_backend backend, bool* has);
VKK_API vkk_error* vkk_bundle_requirements(const vkk_bundle* bundle, vkk_backend backend,
                                           vkk_name_list** required, vkk_name_list** optional);
VKK_API vkk_error* vkk_bundle_kernel(const vkk_bundle* bundle, const char* name,
                                     vkk_kernel** kernel);
/// The copy of a `__device__`, `__constant__` or `__managed__` variable that the queue's device
/// has.
VKK_API vkk_error* vkk_bundle_variable(const vkk_bundle* bundle, const vkk_queue* queue,
                                       const char* name, vkk_array** array);
VKK_API void vkk_bundle_release(vkk_bundle* bundle);

VKK_API const vkk_kernel_info* vkk_kernel_get_info(const vkk_kernel* kernel);
/// VKK_UNSUPPORTED, with what the device lacks, if it cannot run the kernel.
VKK_API vkk_error* vkk_kernel_check_support(const vkk_kernel* kernel, const vkk_device* device);
/// The same for a device that is not open.
VKK_API vkk_error* vkk_kernel_check_listed_support(const vkk_kernel* kernel,
                                                   const vkk_device_list* devices, size_t position);
/// In the queue of the first array if `queue` is NULL.
VKK_API vkk_error* vkk_kernel_launch(const vkk_kernel* kernel, const vkk_queue* queue,
                                     const vkk_call* call, vkk_event** event);
/// `problem` and `remembered` may be NULL.
VKK_API vkk_error* vkk_kernel_autotune(const vkk_kernel* kernel, const vkk_queue* queue,
                                       const vkk_call* candidates, size_t count,
                                       const char* problem, size_t* best, bool* remembered);
VKK_API void vkk_kernel_release(vkk_kernel* kernel);

VKK_API vkk_error* vkk_graph_create(const vkk_queue* queue, vkk_graph** graph);
/// `number` may be NULL.
VKK_API vkk_error* vkk_graph_add(vkk_graph* graph, const vkk_kernel* kernel, const vkk_call* call,
                                 size_t* number);
/// The argument must have a name.
VKK_API vkk_error* vkk_graph_set(vkk_graph* graph, size_t number, const vkk_argument* argument);
VKK_API vkk_error* vkk_graph_replay(vkk_graph* graph, vkk_event** event);
VKK_API void vkk_graph_release(vkk_graph* graph);

VKK_API vkk_error* vkk_job_create(const vkk_queue* queue, const vkk_kernel* kernel, vkk_job** job);
/// The argument must have a name.
VKK_API vkk_error* vkk_job_value(vkk_job* job, const vkk_argument* argument);
VKK_API vkk_error* vkk_job_input(vkk_job* job, const char* name, vkk_element_type type,
                                 const vkk_shape* shape, const void* bytes, size_t size);
VKK_API vkk_error* vkk_job_output(vkk_job* job, const char* name, vkk_element_type type,
                                  const vkk_shape* shape, void* bytes, size_t size);
VKK_API vkk_error* vkk_job_run(vkk_job* job, const vkk_launch* launch);
VKK_API void vkk_job_release(vkk_job* job);

// Images

/// `format` is a name such as "rgba8_unorm". Zero layers or levels mean one.
typedef struct vkk_image_description {
  const char* format;
  vkk_size3 size;
  int32_t layers, levels;
  bool cube;
} vkk_image_description;

VKK_API vkk_error* vkk_image_create(const vkk_queue* queue,
                                    const vkk_image_description* description, vkk_image** image);
VKK_API vkk_error* vkk_image_describe(const vkk_image* image, vkk_image_description* description);
VKK_API vkk_error* vkk_image_levels(const vkk_image* image, int32_t first, int32_t count,
                                    vkk_image** part);
VKK_API vkk_error* vkk_image_layers(const vkk_image* image, int32_t first, int32_t count,
                                    vkk_image** part);
VKK_API vkk_error* vkk_image_on(const vkk_image* image, const vkk_queue* queue, vkk_image** part);
VKK_API vkk_error* vkk_image_upload(const vkk_image* image, const void* bytes, size_t size,
                                    vkk_event** event);
VKK_API vkk_error* vkk_image_download(const vkk_image* image, void* bytes, size_t size);
VKK_API vkk_error* vkk_image_copy_from(const vkk_image* image, const vkk_array* texels,
                                       vkk_event** event);
VKK_API vkk_error* vkk_image_copy_to(const vkk_image* image, const vkk_array* texels,
                                     vkk_event** event);
VKK_API vkk_error* vkk_image_zero(const vkk_image* image, vkk_event** event);
VKK_API vkk_error* vkk_image_set_name(const vkk_image* image, const char* name);
VKK_API void vkk_image_release(vkk_image* image);

// An engine's Vulkan device. Vulkan's handles are plain pointers here, so that this header needs
// no other.

typedef struct vkk_vulkan_handles {
  void (*get_instance_proc_addr)(void);
  void *instance, *physical_device, *device, *queue;
  uint32_t queue_family, api_version;
} vkk_vulkan_handles;

VKK_API vkk_error* vkk_vulkan_extensions(vkk_names features, uint32_t api_version,
                                         vkk_name_list** extensions);
VKK_API vkk_error* vkk_adopt_device(const vkk_vulkan_handles* handles, vkk_names features,
                                    const vkk_device_options* options, vkk_device** device);
VKK_API vkk_error* vkk_adopt_buffer(const vkk_queue* queue, void* buffer, uint64_t bytes,
                                    vkk_element_type type, const vkk_shape* shape, bool has_address,
                                    vkk_array** array);
/// `description` is a VkImageCreateInfo, and `layout` a VkImageLayout.
VKK_API vkk_error* vkk_adopt_image(const vkk_queue* queue, void* vulkan_image,
                                   const void* description, int32_t layout, vkk_image** image);
VKK_API vkk_error* vkk_image_vulkan_image(const vkk_image* image, void** vulkan_image);
VKK_API vkk_error* vkk_device_vulkan_handles(const vkk_device* device, vkk_vulkan_handles* handles);
VKK_API vkk_error* vkk_array_vulkan_buffer(const vkk_array* array, void** buffer);

VKK_API vkk_error* vkk_recording_create(const vkk_device* device, void* command_buffer,
                                        vkk_recording** recording);
VKK_API vkk_error* vkk_recording_launch(vkk_recording* recording, const vkk_kernel* kernel,
                                        const vkk_call* call);
VKK_API vkk_error* vkk_recording_finish(vkk_recording* recording);
VKK_API void vkk_recording_release(vkk_recording* recording);

// Longer structs
//
// A released struct never changes, since programs list its members by position or leave all but
// those uninitialized. New members go in a longer struct, which begins with the released one, as
// vkk_launch_2 does.
//
// They leave no padding, and zero in them means what happened before. Once that struct is released,
// the next one repeats its members and appends to them.
//
// The calls below take the address of `base` and the size of the whole, or a released struct and
// its size. Members that the caller lacks count as zero. Those that the library lacks are zeroed in
// a result; in an input they must be zero, or the call fails with VKK_UNSUPPORTED.

/// A vkk_call whose launch and arguments may be longer structs.
typedef struct vkk_sized_call {
  const vkk_launch* launch;
  size_t launch_size;
  const vkk_argument* arguments;
  size_t argument_size; ///< Of each one.
  size_t argument_count;
} vkk_sized_call;

VKK_API vkk_error* vkk_device_list_at_sized(const vkk_device_list* list, size_t position,
                                            vkk_device_info* info, size_t size);
VKK_API vkk_error* vkk_device_open_sized(const vkk_device_options* options, size_t size,
                                         vkk_device** device);
VKK_API vkk_error* vkk_device_get_info_sized(const vkk_device* device, vkk_device_info* info,
                                             size_t size);
VKK_API vkk_error* vkk_device_statistics_sized(const vkk_device* device, vkk_statistics* statistics,
                                               size_t size);
/// Its `parameters` are always plain vkk_parameter. The next call gives a longer one.
VKK_API vkk_error* vkk_kernel_get_info_sized(const vkk_kernel* kernel, vkk_kernel_info* info,
                                             size_t size);
VKK_API vkk_error* vkk_kernel_parameter_sized(const vkk_kernel* kernel, size_t position,
                                              vkk_parameter* parameter, size_t size);
VKK_API vkk_error* vkk_kernel_launch_sized(const vkk_kernel* kernel, const vkk_queue* queue,
                                           const vkk_sized_call* call, vkk_event** event);
VKK_API vkk_error* vkk_kernel_autotune_sized(const vkk_kernel* kernel, const vkk_queue* queue,
                                             const vkk_sized_call* candidates, size_t count,
                                             const char* problem, size_t* best, bool* remembered);
VKK_API vkk_error* vkk_graph_add_sized(vkk_graph* graph, const vkk_kernel* kernel,
                                       const vkk_sized_call* call, size_t* number);
VKK_API vkk_error* vkk_graph_set_sized(vkk_graph* graph, size_t number,
                                       const vkk_argument* argument, size_t size);
VKK_API vkk_error* vkk_job_value_sized(vkk_job* job, const vkk_argument* argument, size_t size);
VKK_API vkk_error* vkk_job_run_sized(vkk_job* job, const vkk_launch* launch, size_t size);
VKK_API vkk_error* vkk_adopt_device_sized(const vkk_vulkan_handles* handles, vkk_names features,
                                          const vkk_device_options* options, size_t size,
                                          vkk_device** device);
VKK_API vkk_error* vkk_recording_launch_sized(vkk_recording* recording, const vkk_kernel* kernel,
                                              const vkk_sized_call* call);

#ifdef __cplusplus
}
#endif

#endif
