cmake_minimum_required(VERSION 3.25)
project(engine CXX)

if(NOT TARGET vkkc::vkkc)
  find_package(vkkc REQUIRED)
endif()
find_package(Vulkan REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(GLM_INCLUDE_DIR glm/glm.hpp REQUIRED)

# Vulkan's structs are meant to be left mostly zero.
add_compile_options(-Wno-missing-field-initializers)

vkkc_add_bundle(frame_kernels SOURCES kernels.cpp EMBED NAMESPACE kernels)
add_executable(culling-engine main.cpp)
target_link_libraries(culling-engine PRIVATE frame_kernels Vulkan::Vulkan)

add_library(particle_code INTERFACE)
target_include_directories(particle_code SYSTEM INTERFACE ${GLM_INCLUDE_DIR})
vkkc_add_bundle(particles SOURCES plain/kernels.cpp LINK_LIBRARIES particle_code)
add_executable(particle-engine plain/main.cpp)
target_compile_features(particle-engine PRIVATE cxx_std_20)
target_link_libraries(particle-engine PRIVATE
  particles particle_code Vulkan::Vulkan nlohmann_json::nlohmann_json)
