// Raises the runtime's errors as the classes of vkk._errors.
#include "Bindings.h"

#include <nanobind/stl/array.h>

namespace vkk::python {
namespace {

/// Messages quote paths, which need not be UTF-8.
nb::object lenient_text(std::string_view text) {
  return nb::steal(PyUnicode_DecodeUTF8(text.data(), Py_ssize_t(text.size()), "replace"));
}

const char *code_name(ErrorCode code) {
  switch (code) {
  case ErrorCode::invalid_argument: return "invalid_argument";
  case ErrorCode::bad_bundle: return "bad_bundle";
  case ErrorCode::no_device: return "no_device";
  case ErrorCode::unsupported: return "unsupported";
  case ErrorCode::out_of_memory: return "out_of_memory";
  case ErrorCode::device_lost: return "device_lost";
  case ErrorCode::kernel_fault: return "kernel_fault";
  case ErrorCode::output_failure: return "output_failure";
  default: return "driver_failure";
  }
}

template <class... Arguments> void raise_result_of(const char *maker, Arguments &&...arguments) {
  nb::object error =
      nb::module_::import_("vkk._errors").attr(maker)(std::forward<Arguments>(arguments)...);
  PyErr_SetObject(error.type().ptr(), error.ptr());
}

} // namespace

void translate_errors() {
  nb::register_exception_translator([](const std::exception_ptr &thrown, void * /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const Fault &fault) {
      const FaultReport &report = fault.report();
      raise_result_of("fault_for", lenient_text(fault.what()), report.message, report.kernel,
                      report.file, report.line, report.invocation, report.details);
    } catch (const Error &error) {
      raise_result_of("error_for", lenient_text(error.what()), code_name(error.code()));
    }
  });
}

} // namespace vkk::python
