# The programs that tests under Runtime/ run. Everything else here is run by lit alone.
find_package(Catch2 3 REQUIRED CONFIG)
find_package(VulkanHeaders REQUIRED CONFIG)
find_package(OpenCL REQUIRED)

add_executable(vkkc-runtime-tests Unit/Addresses.cpp Unit/Arrays.cpp Unit/Engine.cpp
  Unit/Failures.cpp Unit/Footprint.cpp Unit/Helpers.cpp Unit/Images.cpp Unit/Launches.cpp
  Unit/Printing.cpp Unit/Programs.cpp Unit/Transfers.cpp)
set_target_properties(vkkc-runtime-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(vkkc-runtime-tests PRIVATE vkkc::runtime Catch2::Catch2WithMain Vulkan::Headers)
target_compile_options(vkkc-runtime-tests PRIVATE -O0 -Wno-missing-field-initializers)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  target_compile_definitions(vkkc-runtime-tests PRIVATE VKKC_SANITIZED)
endif()

add_executable(vkkc-life-cycle Unit/LifeCycle.cpp)
target_link_libraries(vkkc-life-cycle PRIVATE vkkc::runtime)
target_compile_options(vkkc-life-cycle PRIVATE -O0 -Wno-missing-field-initializers)

add_executable(vkkc-c-tests Unit/CEngine.c Unit/CImages.c Unit/CInterface.c Unit/CLongerStructs.c)
target_link_libraries(vkkc-c-tests PRIVATE vkkc::runtime_shared Vulkan::Headers)

add_executable(vkkc-replay-pipelines Unit/ReplayPipelines.cpp)
target_include_directories(vkkc-replay-pipelines PRIVATE ${PROJECT_SOURCE_DIR}/lib/Runtime)
target_link_libraries(vkkc-replay-pipelines PRIVATE vkkc::runtime vkkcManifest vkkcHeaders::spirv)
target_compile_options(vkkc-replay-pipelines PRIVATE -O0 -Wno-missing-field-initializers)

add_library(vkkcFaultyLoader MODULE Unit/FaultyLoader.cpp)
add_library(vkkcFaultyOpenCL MODULE Unit/FaultyOpenCL.cpp)
add_library(vkkcFullDisk MODULE Unit/FullDisk.c)
add_library(vkkcIntelStandIn MODULE Unit/IntelStandIn.c)
find_path(VKKC_DRM_INCLUDE_DIR i915_drm.h PATH_SUFFIXES libdrm REQUIRED)
target_include_directories(vkkcIntelStandIn SYSTEM PRIVATE ${VKKC_DRM_INCLUDE_DIR} ${VKKC_DRM_INCLUDE_DIR}/..)
target_compile_options(vkkcIntelStandIn PRIVATE -Wno-unused-parameter)
set_target_properties(vkkcFaultyLoader vkkcFaultyOpenCL vkkcFullDisk vkkcIntelStandIn PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib>)
target_link_libraries(vkkcFaultyLoader PRIVATE Vulkan::Headers ${CMAKE_DL_LIBS})
target_link_libraries(vkkcFaultyOpenCL PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})

# Only Runtime/address-sanitizer.test builds these.
foreach(reader Manifest Npy)
  string(TOLOWER vkkc-fuzz-${reader} fuzzer)
  add_executable(${fuzzer} EXCLUDE_FROM_ALL Unit/Fuzz${reader}.cpp)
  target_include_directories(${fuzzer} PRIVATE ${PROJECT_SOURCE_DIR}/lib/Runtime)
  target_link_libraries(${fuzzer} PRIVATE vkkcRunValues)
  target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
endforeach()
