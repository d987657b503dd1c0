# The runtime's conformance suite, for another system.
cmake_minimum_required(VERSION 3.25)
project(portability C CXX)

get_filename_component(root ${CMAKE_CURRENT_SOURCE_DIR}/../../.. ABSOLUTE)
set(CMAKE_CXX_STANDARD 20)
set(VKKC_BUILD_COMPILER OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/vkkc/bin)
add_subdirectory(${root} vkkc)
set_target_properties(vkkcManifest vkkcRuntime vkkcRunValues vkkc-run PROPERTIES
  COMPILE_WARNING_AS_ERROR ON)
add_subdirectory(${root}/.env/cross/src/catch2 catch2 EXCLUDE_FROM_ALL)
set_target_properties(Catch2 PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

file(GLOB units CONFIGURE_DEPENDS ${root}/test/Unit/*.cpp)
foreach(unit IN LISTS units)
  file(STRINGS ${unit} tests REGEX "\\[(conformance|programs|engine|images)\\]")
  if(tests)
    list(APPEND sources ${unit})
  endif()
endforeach()
add_executable(vkkc-runtime-tests ${sources})
set_target_properties(vkkc-runtime-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(vkkc-runtime-tests PRIVATE vkkc::runtime Catch2::Catch2WithMain
  vkkcHeaders::vulkan)
target_compile_options(vkkc-runtime-tests PRIVATE $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)

file(GLOB c_units CONFIGURE_DEPENDS ${root}/test/Unit/C*.c)
add_executable(vkkc-c-tests ${c_units})
target_link_libraries(vkkc-c-tests PRIVATE vkkc::runtime_shared vkkcHeaders::vulkan)

# LAYOUTS is the folder that layouts.txt was split into.
vkkc_add_bundle(layouts SOURCES ${LAYOUTS}/kernels.cpp EMBED)
add_executable(layout-checks ${LAYOUTS}/host.cpp)
target_link_libraries(layout-checks PRIVATE layouts)
add_library(refused-layouts OBJECT EXCLUDE_FROM_ALL ${LAYOUTS}/sized.cpp)
target_link_libraries(refused-layouts PRIVATE layouts)
