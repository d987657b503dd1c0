# The Python package. In the project's build it is laid out in python/ of the build folder, for the
# tests. A wheel builds this folder alone, for any interpreter, against an install of the rest.

cmake_minimum_required(VERSION 3.25)
project(vkk LANGUAGES CXX)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind 2.12 REQUIRED CONFIG HINTS ${Python_SITELIB})
if(PROJECT_IS_TOP_LEVEL)
  find_package(vkkc REQUIRED)
endif()

nanobind_add_module(vkkcPython NB_STATIC NOMINSIZE NB_SUPPRESS_WARNINGS NB_DOMAIN vkk
  native/Devices.cpp native/Errors.cpp native/Images.cpp native/Kernels.cpp native/Module.cpp
  native/Signature.cpp native/Storage.cpp)
target_link_libraries(vkkcPython PRIVATE vkkc::runtime)
# The interpreter may have loaded an older C++ library than the one that this is built with.
target_link_options(vkkcPython PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
set_target_properties(vkkcPython PROPERTIES OUTPUT_NAME _runtime UNITY_BUILD ON)

if(PROJECT_IS_TOP_LEVEL)
  # The install's own place for the Vulkan loader is gone once the wheel is packed.
  set_target_properties(vkkc::runtime PROPERTIES INTERFACE_LINK_OPTIONS "")
  set_target_properties(vkkcPython PROPERTIES INSTALL_RPATH $ORIGIN/toolchain/lib/vkkc/loader)
  install(TARGETS vkkcPython LIBRARY DESTINATION vkk)
  install(DIRECTORY vkk DESTINATION . PATTERN __pycache__ EXCLUDE)
  install(FILES vkk_tools.py DESTINATION .)
  return()
endif()

set(package ${CMAKE_CURRENT_BINARY_DIR}/vkk)
set_target_properties(vkkcPython PROPERTIES LIBRARY_OUTPUT_DIRECTORY $<1:${package}>)
file(MAKE_DIRECTORY ${package}/toolchain)
file(CREATE_LINK ${CMAKE_BINARY_DIR}/bin ${package}/toolchain/bin SYMBOLIC)
file(GLOB files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/vkk CONFIGURE_DEPENDS vkk/*.*)
foreach(name IN LISTS files)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/vkk/${name} ${package}/${name} SYMBOLIC)
endforeach()
