# find_package(vkkc) reads this from lib/cmake/vkkc. See docs/cmake.md.

if(CMAKE_VERSION VERSION_LESS 3.21)
  set(vkkc_FOUND FALSE)
  set(vkkc_NOT_FOUND_MESSAGE "vkkc needs CMake 3.21 or newer")
  return()
endif()

get_filename_component(_vkkc_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

include(CMakeFindDependencyMacro)
# A project with no language can still compile bundles.
if((CMAKE_C_COMPILER_LOADED OR CMAKE_CXX_COMPILER_LOADED) AND NOT TARGET vkkc::runtime)
  find_dependency(Threads)
  include("${CMAKE_CURRENT_LIST_DIR}/vkkcTargets.cmake")
  # So that a program runs where the machine has a Vulkan driver but no loader.
  if(EXISTS "${_vkkc_prefix}/lib/vkkc/loader" AND NOT CMAKE_CROSSCOMPILING)
    set_property(TARGET vkkc::runtime vkkc::cuda_runtime APPEND PROPERTY
      INTERFACE_LINK_OPTIONS "LINKER:-rpath,${_vkkc_prefix}/lib/vkkc/loader")
  endif()
endif()

if(NOT VKKC_EXECUTABLE AND NOT CMAKE_CROSSCOMPILING AND EXISTS "${_vkkc_prefix}/bin/vkkc")
  set(VKKC_EXECUTABLE "${_vkkc_prefix}/bin/vkkc")
endif()
unset(_vkkc_prefix)
include("${CMAKE_CURRENT_LIST_DIR}/vkkcBundle.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/vkkcCuda.cmake")
