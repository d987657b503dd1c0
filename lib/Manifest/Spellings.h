// How the manifest's enumerations are spelt in JSON, in the order of their enumerators.
#pragma once

#include <array>
#include <string_view>

namespace vkkc {

inline constexpr auto TargetSpellings =
    std::to_array<std::string_view>({"vulkan1.1", "vulkan1.2", "vulkan1.3", "opencl"});
inline constexpr auto TypeSpellings = std::to_array<std::string_view>(
    {"bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64", "float16",
     "bfloat16", "float32", "float64", "complex64", "complex128", "address", "array", "struct"});
inline constexpr auto ArgumentSpellings =
    std::to_array<std::string_view>({"value", "pointer", "view", "spec", "shared_view",
                                     "uniform_buffer", "image", "texture", "sampler"});
inline constexpr auto LayeringSpellings =
    std::to_array<std::string_view>({"single", "array", "cube"});
inline constexpr auto OrderSpellings =
    std::to_array<std::string_view>({"row_major", "column_major", "strided"});
inline constexpr auto AccessSpellings = std::to_array<std::string_view>({"read_write", "read"});
inline constexpr auto SpaceSpellings = std::to_array<std::string_view>({"push", "spill"});
inline constexpr auto RoleSpellings = std::to_array<std::string_view>({"a", "b", "accumulator"});
inline constexpr auto KernelSpellings = std::to_array<std::string_view>({"invocation", "array"});

} // namespace vkkc
