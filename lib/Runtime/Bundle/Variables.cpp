#include "Bundle/Variables.h"

#include "Api/Access.h"
#include "Launch/Geometry.h"
#include "Platform/Message.h"
#include "Queue/DeviceState.h"

#include <algorithm>
#include <cstring>

namespace vkk::runtime {

std::size_t index_of_variable(const vkkc::Manifest &manifest, std::string_view name) {
  const std::vector<vkkc::DeviceVariable> &all = manifest.Variables;
  auto found = std::ranges::find(all, name, &vkkc::DeviceVariable::Name);
  if (found == all.end())
    refuse("the bundle has no variable '", name, "'; it has ",
           all.empty() ? "none"
                       : join(std::views::transform(all, &vkkc::DeviceVariable::Name), ", "));
  return static_cast<std::size_t>(found - all.begin());
}

DeviceVariables::Buffers DeviceVariables::make(const BundleState &bundle) const {
  Queue queue = Access::make_queue(device_.shared_from_this(), 0);
  std::vector<Array> arrays;
  arrays.reserve(bundle.manifest.Variables.size());
  for (const vkkc::DeviceVariable &variable : bundle.manifest.Variables)
    arrays.emplace_back(queue, ElementType::of<std::uint8_t>(), vkkc::bytesOf(variable),
                        ArrayOptions{.memory = variable.Pinned ? Memory::managed : Memory::device});

  Buffers buffers;
  for (const vkkc::DeviceVariable &variable : bundle.manifest.Variables) {
    const Array &array = arrays[buffers.size()];
    buffers.push_back(Access::buffer(array));
    if (!variable.Initial) {
      array.zero();
      continue;
    }
    std::vector<std::byte> bytes = bundle.files.at(variable.Initial->File);
    for (const vkkc::StoredAddress &stored : variable.Addresses) {
      std::uint64_t address = arrays[index_of_variable(bundle.manifest, stored.Target)].address() +
                              static_cast<std::uint64_t>(stored.Offset);
      std::memcpy(bytes.data() + stored.At, &address, sizeof address);
    }
    array.upload_bytes(bytes);
  }
  // A kernel of any queue may reach one through the address in another.
  queue.wait();
  return buffers;
}

Array DeviceVariables::array(const std::shared_ptr<const BundleState> &bundle, std::size_t index) {
  if (!bundles_.contains(bundle)) {
    std::erase_if(bundles_, [](const auto &entry) { return entry.first.expired(); });
    Buffers made;
    device_.unlocked([&] { made = make(*bundle); });
    bundles_.emplace(bundle, std::move(made));
  }
  const vkkc::DeviceVariable &variable = bundle->manifest.Variables[index];
  return Access::make_array(Access::make_queue(device_.shared_from_this(), 0),
                            bundles_.find(bundle)->second[index], vkkc::bytesOf(variable))
      .viewed(
          dense_geometry(element_type(variable.Type), std::span(variable.Shape), Order::row_major));
}

} // namespace vkk::runtime
