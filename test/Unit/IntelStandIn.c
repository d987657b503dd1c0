// Preloaded, it stands in for the kernel's driver of a Tiger Lake GPU, so that Mesa's Vulkan driver
// compiles pipelines. Nothing runs. Debian has such a library for AMD's GPUs, but none for Intel's.
#define _GNU_SOURCE
#include <errno.h>
#include <i915_drm.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <xf86drm.h>

enum { answer_bytes = 512 };

/// Its node is a sparse file in memory, and buffers are ranges of that.
static drmDevicePtr only_device(void) {
  static char path[64];
  static char* nodes[DRM_NODE_MAX] = {path, path, path};
  static drmPciBusInfo bus;
  static drmPciDeviceInfo ids = {.vendor_id = 0x8086, .device_id = 0x9a49, .revision_id = 8};
  static drmDevice device = {nodes, 1 << DRM_NODE_RENDER, DRM_BUS_PCI, {&bus}, {&ids}};
  if (path[0] == 0) {
    int file = memfd_create("gpu", 0);
    if (ftruncate(file, 1L << 44) != 0)
      abort();
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
  }
  return &device;
}

int drmGetDevices2(uint32_t flags, drmDevicePtr devices[], int max_devices) {
  if (devices != NULL)
    devices[0] = only_device();
  return 1;
}

int drmGetDevice2(int fd, uint32_t flags, drmDevicePtr* device) {
  *device = only_device();
  return 0;
}

drmVersionPtr drmGetVersion(int fd) {
  static drmVersion version = {
      .version_major = 1, .version_minor = 6, .name_len = 4, .name = "i915"};
  return &version;
}

void drmFreeDevices(drmDevicePtr devices[], int count) {}
void drmFreeDevice(drmDevicePtr* device) {}
void drmFreeVersion(drmVersionPtr version) {}

static void* pointer_in(uint64_t word) {
  void* pointer;
  memcpy(&pointer, &word, sizeof pointer);
  return pointer;
}

/// A query without room asks only for the answer's length.
static void answer(struct drm_i915_query_item* item) {
  uint64_t unread[answer_bytes / 8];
  void* data = item->length != 0 ? pointer_in(item->data_ptr) : unread;
  item->length = answer_bytes;
  if (item->query_id == DRM_I915_QUERY_TOPOLOGY_INFO) {
    // One slice of four subslices of eight units.
    struct drm_i915_query_topology_info* topology = data;
    *topology = (struct drm_i915_query_topology_info){0, 1, 4, 8, 1, 1, 2, 1};
    const uint8_t masks[] = {0x01, 0x0f, 0xff, 0xff, 0xff, 0xff};
    memcpy(topology->data, masks, sizeof masks);
  } else if (item->query_id == DRM_I915_QUERY_MEMORY_REGIONS) {
    struct drm_i915_query_memory_regions* memory = data;
    memory->num_regions = 1;
    memory->regions[0] =
        (struct drm_i915_memory_region_info){.probed_size = 8L << 30, .unallocated_size = 8L << 30};
  } else {
    item->length = -EINVAL;
  }
}

int ioctl(int file, unsigned long request, ...) {
  static _Atomic uint32_t handles;
  va_list rest;
  va_start(rest, request);
  void* data = va_arg(rest, void*);
  va_end(rest);
  if (_IOC_TYPE(request) != DRM_IOCTL_BASE)
    return (int)syscall(SYS_ioctl, file, request, data);
  switch (_IOC_NR(request)) {
  // Enough for every version and capability that the driver asks for.
  case _IOC_NR(DRM_IOCTL_I915_GETPARAM): *((drm_i915_getparam_t*)data)->value = 4; break;
  case _IOC_NR(DRM_IOCTL_GET_CAP): ((struct drm_get_cap*)data)->value = 1; break;
  case _IOC_NR(DRM_IOCTL_SYNCOBJ_CREATE):
  case _IOC_NR(DRM_IOCTL_I915_GEM_CONTEXT_CREATE): *(uint32_t*)data = ++handles; break;
  case _IOC_NR(DRM_IOCTL_I915_GEM_CREATE):
  case _IOC_NR(DRM_IOCTL_I915_GEM_CREATE_EXT):
    ((struct drm_i915_gem_create*)data)->handle = ++handles;
    break;
  case _IOC_NR(DRM_IOCTL_I915_GEM_MMAP_OFFSET): {
    struct drm_i915_gem_mmap_offset* map = data;
    map->offset = (uint64_t)map->handle << 31;
    break;
  }
  case _IOC_NR(DRM_IOCTL_I915_GEM_CONTEXT_GETPARAM):
    ((struct drm_i915_gem_context_param*)data)->value = 1L << 48;
    break;
  case _IOC_NR(DRM_IOCTL_I915_QUERY):
    answer(pointer_in(((struct drm_i915_query*)data)->items_ptr));
    break;
  default: break;
  }
  return 0;
}
