cmake_minimum_required(VERSION 3.25)
project(engine CXX)

if(NOT TARGET vkkc::vkkc)
  find_package(vkkc REQUIRED)
endif()
find_package(Vulkan REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(GLM_INCLUDE_DIR glm/glm.hpp REQUIRED)

add_library(particle_code INTERFACE)
target_include_directories(particle_code SYSTEM INTERFACE ${GLM_INCLUDE_DIR})
vkkc_add_bundle(particles SOURCES kernels.cpp LINK_LIBRARIES particle_code)

add_executable(particle-engine main.cpp)
target_compile_features(particle-engine PRIVATE cxx_std_20)
# Vulkan's structs are meant to be left mostly zero.
target_compile_options(particle-engine PRIVATE -Wno-missing-field-initializers)
target_link_libraries(particle-engine PRIVATE
  particles particle_code Vulkan::Vulkan nlohmann_json::nlohmann_json)
