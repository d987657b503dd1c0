#pragma once

#include "vkkc/Manifest/Manifest.h"

namespace vkk::runtime {

/// The module, but reading those words of its push constants from a uniform buffer, where the first
/// word would be at `offset`. It must read them as vkkc's modules do: each through an access chain
/// to a member of a struct of words.
std::vector<std::uint32_t> with_pushed_from_buffer(std::span<const std::byte> module,
                                                   std::span<const std::uint32_t> words,
                                                   vkkc::Binding binding, std::uint32_t offset);

} // namespace vkk::runtime
