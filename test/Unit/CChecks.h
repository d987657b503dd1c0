// What the tests of the C API share.
#pragma once

#include <vkk/runtime_c.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void expect(bool holds, const char* what, int line) {
  if (holds)
    return;
  fprintf(stderr, "line %d: %s\n", line, what);
  exit(1);
}

static inline void expect_status(vkk_error* error, vkk_status status, const char* text, int line) {
  const char* message = vkk_error_message(error);
  expect(vkk_error_status(error) == status && strstr(message, text) != NULL, message, line);
  vkk_error_release(error);
}

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define FAILS(status, text, call) expect_status(call, status, text, __LINE__)
#define OK(call) FAILS(VKK_SUCCESS, "", call)
#define UNKNOWN(base, call) FAILS(VKK_UNSUPPORTED, #base " has a member set at byte", call)
#define BAD_SIZE(base, call) FAILS(VKK_INVALID_ARGUMENT, "the size of " #base " must be", call)

/// A struct as a later header might lengthen it.
#define LONGER(released)                                                                           \
  struct {                                                                                         \
    released base;                                                                                 \
    uint64_t later;                                                                                \
  }

static const vkk_element_type int32 = {VKK_INT32, 0};
static const vkk_shape four = {1, {4}};
static const vkk_launch over_four = {.global = {1, {4}}};

static inline vkk_argument integer(const char* name, int64_t value) {
  return (vkk_argument){.name = name, .kind = VKK_ARGUMENT_SIGNED, .value.integer = value};
}

static inline vkk_argument array(const vkk_array* value) {
  return (vkk_argument){.kind = VKK_ARGUMENT_ARRAY, .value.array = value};
}

static inline bool holds(const vkk_array* values, int a, int b, int c, int d) {
  int got[4];
  OK(vkk_array_download(values, got, sizeof got));
  return got[0] == a && got[1] == b && got[2] == c && got[3] == d;
}

static inline bool lists(vkk_names names, const char* name) {
  for (size_t i = 0; i < names.count; ++i)
    if (strcmp(names.items[i], name) == 0)
      return true;
  return false;
}

void test_engine(const vkk_device* device, const vkk_kernel* times, const vkk_array* y);
void test_images(const vkk_device* device, const vkk_queue* queue, const char* folder);
void test_longer_structs(const vkk_device* device, const vkk_queue* queue, const vkk_kernel* times,
                         const vkk_array* y);
