# Gives a project that adds this one as a subdirectory what find_package(vkkc) would.

add_library(vkkcKernel INTERFACE)
add_library(vkkc::kernel ALIAS vkkcKernel)
target_include_directories(vkkcKernel INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(vkkcKernel INTERFACE cxx_std_20)

if(VKKC_BUILD_COMPILER AND NOT CMAKE_CROSSCOMPILING AND NOT VKKC_EXECUTABLE)
  add_executable(vkkc::vkkc ALIAS vkkc)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/vkkcBundle.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/vkkcCuda.cmake)
