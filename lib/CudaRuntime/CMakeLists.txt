# What vkkcc links into a program: CUDA's runtime API, and in the same archive all that it needs.
find_package(Threads REQUIRED)
add_library(vkkcCudaRuntime STATIC $<TARGET_OBJECTS:vkkcRuntime> $<TARGET_OBJECTS:vkkcManifest>)
vkkc_add_folder(vkkcCudaRuntime . Allocations.cpp Context.cpp Copies.cpp Errors.cpp Flusher.cpp
  Graphs.cpp Launches.cpp Memory.cpp Preparation.cpp Properties.cpp Registry.cpp Streams.cpp
  TextureArrays.cpp TextureImage.cpp TextureObjects.cpp)
add_library(vkkc::cuda_runtime ALIAS vkkcCudaRuntime)
set_target_properties(vkkcCudaRuntime PROPERTIES OUTPUT_NAME vkkcc POSITION_INDEPENDENT_CODE ON
  ARCHIVE_OUTPUT_DIRECTORY $<1:${VKKC_RESOURCE_DIR}>)
target_compile_definitions(vkkcCudaRuntime PRIVATE VKK_STATIC)
target_include_directories(vkkcCudaRuntime PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(vkkcCudaRuntime SYSTEM PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/cuda> $<INSTALL_INTERFACE:lib/vkkc/include/cuda>)
target_link_libraries(vkkcCudaRuntime PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
