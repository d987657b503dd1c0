# The header-only libraries that the runtime and vkkc-run are built with. A copy on this machine is
# taken if it is new enough. Otherwise the pinned package is fetched: a zip file, which needs no conda.

include(FetchContent)

set(VKKC_PACKAGE_URL https://conda.anaconda.org/conda-forge/linux-64 CACHE STRING
  "Where missing headers are fetched from")

function(vkkc_is_new_enough result folder)
  file(STRINGS "${folder}/${arg_HEADER}" found REGEX "${arg_WITH}" LIMIT_COUNT 1)
  if(NOT found)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Defines the target vkkcHeaders::<name>. A line of HEADER must match WITH, since not all of these
# libraries have version numbers that grow.
function(vkkc_find_headers name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;SUBFOLDER;WITH;PACKAGE;SHA256" "")
  string(TOUPPER VKKC_${name}_INCLUDE_DIR variable)
  find_path(${variable} ${arg_HEADER} PATH_SUFFIXES ${arg_SUBFOLDER} VALIDATOR vkkc_is_new_enough)
  set(folder "${${variable}}")
  if(NOT folder)
    message(STATUS "vkkc: fetching ${arg_PACKAGE}")
    FetchContent_Declare(vkkc_${name} URL ${VKKC_PACKAGE_URL}/${arg_PACKAGE}.conda
      URL_HASH SHA256=${arg_SHA256} DOWNLOAD_NAME ${arg_PACKAGE}.zip)
    FetchContent_MakeAvailable(vkkc_${name})
    file(ARCHIVE_EXTRACT INPUT "${vkkc_${name}_SOURCE_DIR}/pkg-${arg_PACKAGE}.tar.zst"
      DESTINATION "${vkkc_${name}_BINARY_DIR}" PATTERNS include)
    set(folder "${vkkc_${name}_BINARY_DIR}/include/${arg_SUBFOLDER}")
  endif()
  add_library(vkkcHeaders::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(vkkcHeaders::${name} INTERFACE "${folder}")
endfunction()

vkkc_find_headers(vulkan HEADER vulkan/vulkan_core.h WITH "define VK_KHR_shader_bfloat16 "
  PACKAGE libvulkan-headers-1.4.341.0-h171cf75_0
  SHA256 6b97dff7e4593b415de82a858058e459a019dd8f8f985e2f0cc4fbc942d7140a)
vkkc_find_headers(opencl HEADER CL/cl.h WITH CL_VERSION_3_0
  PACKAGE opencl-headers-2025.06.13-hecca717_0
  SHA256 8de2f0cd8a659b01abf86e7fbb8cea4f28ada62fd288429a2bbc040db1b98dd0)
vkkc_find_headers(spirv HEADER spirv/unified1/spirv.hpp11 WITH BFloat16TypeKHR
  PACKAGE spirv-headers-1.4.350.0-hb700be7_0
  SHA256 501938d4a261431d13e9a296bd215889a743d32e3f4bd9fb44e4cd5614c315a4)
vkkc_find_headers(vma HEADER vk_mem_alloc.h SUBFOLDER vma WITH vmaGetAllocationInfo2
  PACKAGE vulkan-memory-allocator-3.3.0-ha770c72_0
  SHA256 ffaea618f51608178678a97be76dd36dce0d5429f10cbfd7ef1588cc9f78a9f1)
vkkc_find_headers(json HEADER nlohmann/json.hpp WITH "version 3\\.1[1-9]"
  PACKAGE nlohmann_json-3.12.0-h54a6638_2
  SHA256 8f8b554c74b032b3e63a8828fb0ecc7ae4f5c5a6bd0afcf75423d5ff79290cb0)
vkkc_find_headers(xxhash HEADER xxhash.h WITH XXH3_128bits
  PACKAGE xxhash-0.8.3-hec8ed23_1
  SHA256 540cf88e742b381244cbfdd2918cd5ed7523c1b0cc2945f3bb63620095c10e50)
vkkc_find_headers(cli11 HEADER CLI/App.hpp WITH ensure_utf8
  PACKAGE cli11-2.7.2-h54a6638_1
  SHA256 0520c8c4c7746e80ec53972a363e74cfc10914e0026432b32eb2ddf19f7c7ae8)
