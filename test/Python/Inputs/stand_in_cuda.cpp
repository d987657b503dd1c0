// Stands in for libcuda.so.1 beside lavapipe, whose exported memory is a file that can be mapped.
// Its one device has the UUID in STAND_IN_UUID, and its device addresses are the host's.
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <string>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace {

struct MemoryDescription {
  int type;
  alignas(8) int descriptor;
  char rest_of_handle[12];
  std::uint64_t size;
};

struct Imported {
  char* file;
  std::size_t file_bytes, bytes;
};

constexpr int invalid_context = 201;
thread_local int pushed_contexts = 0;

} // namespace

extern "C" {

int live_imports = 0, synchronizations = 0;

int cuInit(unsigned /*flags*/) { return 0; }
int cuGetErrorName(int /*status*/, const char** name) { return *name = "AN_ERROR", 0; }
int cuDeviceGetCount(int* count) { return *count = 1, 0; }
int cuDeviceGet(int* device, int ordinal) { return *device = ordinal, 0; }
int cuDeviceGetUuid_v2(unsigned char* uuid, int /*device*/) {
  std::string digits = std::getenv("STAND_IN_UUID");
  for (std::size_t i = 0; i < 16; ++i)
    uuid[i] = static_cast<unsigned char>(std::stoi(digits.substr(2 * i, 2), nullptr, 16));
  return 0;
}
int cuDevicePrimaryCtxRetain(void** context, int /*device*/) { return *context = &live_imports, 0; }
int cuCtxPushCurrent_v2(void* context) { return ++pushed_contexts, context != &live_imports; }
int cuCtxPopCurrent_v2(void** /*context*/) { return --pushed_contexts < 0; }
int cuCtxSynchronize() { return ++synchronizations, pushed_contexts > 0 ? 0 : invalid_context; }

int cuImportExternalMemory(Imported** imported, const MemoryDescription* description) {
  struct stat status = {};
  if (pushed_contexts == 0 || description->type != 1 ||
      fstat(description->descriptor, &status) != 0)
    return 1;
  auto bytes = static_cast<std::size_t>(status.st_size);
  void* file = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, description->descriptor, 0);
  close(description->descriptor);
  *imported = new Imported{static_cast<char*>(file), bytes, description->size};
  ++live_imports;
  return file == MAP_FAILED;
}

int cuExternalMemoryGetMappedBuffer(char** start, const Imported* imported,
                                    const std::uint64_t* offset_and_size) {
  // Mesa starts the file with its size, and then with where the memory lies in it.
  std::size_t header[2];
  std::memcpy(header, imported->file, sizeof header);
  *start = imported->file + header[1] + offset_and_size[0];
  return offset_and_size[0] + offset_and_size[1] > imported->bytes;
}

int cuMemFree_v2(void* /*start*/) { return 0; }
int cuDestroyExternalMemory(Imported* imported) {
  munmap(imported->file, imported->file_bytes);
  delete imported;
  return --live_imports < 0;
}
int cuMemcpyDtoD_v2(void* to, const void* from, std::size_t bytes) {
  return std::memcpy(to, from, bytes), pushed_contexts > 0 ? 0 : invalid_context;
}
}
