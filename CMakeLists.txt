cmake_minimum_required(VERSION 3.25)
project(vkkc VERSION 0.1.0 LANGUAGES C CXX)

option(VKKC_BUILD_COMPILER "Build vkkc and vkkc-opt, which need LLVM and Clang 19" ON)
option(VKKC_BUILD_TESTS "Build the tests, examples and benchmarks" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# The build tree has the layout of an install: vkkc finds its resources from its own path.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
set(VKKC_RESOURCE_DIR ${PROJECT_BINARY_DIR}/lib/vkkc)

add_compile_options(-Wall -Wextra -ffunction-sections -fdata-sections)
add_link_options(LINKER:--gc-sections)

add_subdirectory(lib/Manifest)
add_subdirectory(lib/Runtime)
add_subdirectory(tools/vkkc-run)

if(VKKC_BUILD_COMPILER)
  include(cmake/CompilerLibrary.cmake)
  foreach(part DeviceLibrary IR Frontend Transforms SPIRV Driver)
    add_subdirectory(lib/${part})
  endforeach()
  add_subdirectory(tools/vkkc)
  add_subdirectory(tools/vkkc-opt)
endif()

if(VKKC_BUILD_TESTS)
  add_subdirectory(test)
  add_subdirectory(test/Fuzz)
  add_subdirectory(bench)
endif()
