// Takes a call's arguments straight from Python, if none of them needs a copy or a conversion.
#pragma once

#include "Bindings.h"

namespace vkk::python {

/// The arguments of one launch, with the views that were made for it.
struct ReadyArguments {
  std::vector<Argument> arguments;
  std::vector<Array> views;
};

class Signature {
public:
  explicit Signature(Kernel kernel);

  /// `dtype` and `inner` are the base and shape of the parameter's NumPy type. An array of that
  /// base whose last axes are `inner` serves it.
  void expect(std::size_t position, std::string_view layout, nb::object dtype,
              const std::vector<std::int64_t> &inner);
  /// False if the package must look at them, which it also does to report any mistake.
  bool take(const nb::tuple &by_position, const nb::dict &by_name, ReadyArguments &ready) const;

  const Kernel kernel;

private:
  struct Expected {
    std::optional<Order> order; ///< Absent for a strided view.
    nb::object dtype;
    Shape inner;
  };

  bool take_one(std::size_t position, nb::handle given, ReadyArguments &ready) const;
  const Array *usable_array(std::size_t position, nb::handle given, ReadyArguments &ready) const;

  std::vector<Expected> expected_;
  nb::dict positions_;
  nb::str node_name_, storage_name_, dtype_name_;
  nb::object array_class_, real_class_, integer_class_;
};

} // namespace vkk::python
