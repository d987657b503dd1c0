#include "Bindings.h"

NB_MODULE(_runtime, module) { // NOLINT(performance-unnecessary-value-param)
  using namespace vkk::python;
  // Programs may keep devices and arrays in globals, which outlive the interpreter's last sweep.
  nb::set_leak_warnings(false);
  module.doc() = "The native part of vkk. Use it through the package.";
  translate_errors();
  bind_devices(module);
  bind_storage(module);
  bind_images(module);
  bind_kernels(module);
}
