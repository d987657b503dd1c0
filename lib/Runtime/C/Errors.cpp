// Turns exceptions into the C API's errors.
#include "C/Handles.h"

struct vkk_error {
  vkk_status status;
  std::string message;
  vkk::FaultReport report{};
  vkk_fault fault{};
};

namespace vkk::runtime::c {
namespace {

static_assert(VKK_OUTPUT_FAILURE == static_cast<int>(ErrorCode::output_failure));

/// For when there is no memory left to describe an error. Nothing changes it.
vkk_error *no_memory() {
  static vkk_error error{VKK_OUT_OF_MEMORY, "out of memory"};
  return &error;
}

vkk_error *fault_error(const Fault &fault) {
  auto *error = new vkk_error{VKK_KERNEL_FAULT, fault.what(), fault.report()};
  const FaultReport &report = error->report;
  error->fault = {.message = report.message.c_str(),
                  .kernel = report.kernel.c_str(),
                  .file = report.file.c_str(),
                  .line = report.line,
                  .invocation = {report.invocation[0], report.invocation[1], report.invocation[2]},
                  .detail_count = report.details.size()};
  for (std::size_t i = 0; i < report.details.size(); ++i) {
    error->fault.detail_names[i] = report.details[i].first.c_str();
    error->fault.detail_values[i] = report.details[i].second;
  }
  return error;
}

vkk_error *describe_exception() {
  try {
    throw;
  } catch (const Fault &fault) {
    return fault_error(fault);
  } catch (const Error &error) {
    return new vkk_error{static_cast<vkk_status>(error.code()), error.what()};
  } catch (const std::bad_alloc &) {
    return no_memory();
  } catch (const std::exception &error) {
    return new vkk_error{VKK_DRIVER_FAILURE, error.what()};
  }
}

} // namespace

vkk_error *current_error() noexcept {
  try {
    return describe_exception();
  } catch (const std::bad_alloc &) {
    return no_memory();
  }
}

} // namespace vkk::runtime::c

vkk_status vkk_error_status(const vkk_error *error) {
  return error != nullptr ? error->status : VKK_SUCCESS;
}
const char *vkk_error_message(const vkk_error *error) {
  return error != nullptr ? error->message.c_str() : "";
}
const vkk_fault *vkk_error_fault(const vkk_error *error) {
  return vkk_error_status(error) == VKK_KERNEL_FAULT ? &error->fault : nullptr;
}
void vkk_error_release(vkk_error *error) {
  if (error != vkk::runtime::c::no_memory())
    delete error;
}
