cmake_minimum_required(VERSION 3.25)
project(path_tracer CXX)

if(NOT TARGET vkkc::vkkc)
  find_package(vkkc REQUIRED)
endif()
find_package(ZLIB REQUIRED)

vkkc_add_bundle(tracer_kernels SOURCES kernels.cpp EMBED NAMESPACE kernels)

add_executable(path-tracer main.cpp)
target_link_libraries(path-tracer PRIVATE tracer_kernels ZLIB::ZLIB)
