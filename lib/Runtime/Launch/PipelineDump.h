// Saves what a pipeline is made of, so that another driver can be given the same.
#pragma once

#include "Driver.h"

#include <filesystem>

namespace vkk::runtime {

/// Writes the module as HASH.spv, and the rest as HASH.txt, whose lines are a key and its values.
/// Equal contents get equal names, so processes can share the folder.
void dump_pipeline(const std::filesystem::path &folder, const PipelineSource &source);

} // namespace vkk::runtime
