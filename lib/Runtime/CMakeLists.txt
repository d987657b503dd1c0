# Only headers are needed: the loaders are opened at run time.
find_package(VulkanHeaders 1.4.311 REQUIRED CONFIG)
find_package(OpenCLHeaders REQUIRED CONFIG)
find_package(SPIRV-Headers REQUIRED CONFIG)
find_package(Threads REQUIRED)
find_path(VKKC_VMA_INCLUDE_DIR vk_mem_alloc.h PATH_SUFFIXES vma REQUIRED)

set(launching Arguments.cpp Batch.cpp BufferPool.cpp DeviceState.cpp Facts.cpp LaunchPlan.cpp
  PipelineSlot.cpp PreparedKernel.cpp Printer.cpp Process.cpp QueueState.cpp Reports.cpp)
set(loading Bundle.cpp DiskCache.cpp ExecutionModes.cpp Geometry.cpp ModuleInterface.cpp
  ModuleWords.cpp ResolveKernel.cpp Settings.cpp Support.cpp)
set(handles Array.cpp Autotune.cpp Device.cpp Graph.cpp Job.cpp Kernel.cpp Selection.cpp)
set(transfers CopyKernels.cpp CopyLayout.cpp CopyModule.cpp Download.cpp HostGather.cpp
  Transfer.cpp Upload.cpp)
set(c_api C/Arrays.cpp C/Devices.cpp C/Engines.cpp C/Errors.cpp C/Kernels.cpp)
set(opencl OpenCL/AdaptModule.cpp OpenCL/Functions.cpp OpenCL/OpenCLDriver.cpp
  OpenCL/OpenCLPipeline.cpp OpenCL/OpenCLStream.cpp)
set(vulkan Vulkan/Features.cpp Vulkan/FmaProbe.cpp Vulkan/Functions.cpp Vulkan/Instance.cpp
  Vulkan/Interop.cpp Vulkan/PhysicalDevice.cpp Vulkan/VulkanCommands.cpp Vulkan/VulkanDriver.cpp
  Vulkan/VulkanPipeline.cpp Vulkan/VulkanStream.cpp)

# The standard headers take most of each file's time, so each group is compiled as one.
add_library(vkkcRuntime STATIC Vulkan/Allocator.cpp)
set_target_properties(vkkcRuntime PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(group launching loading handles transfers c_api opencl vulkan)
  target_sources(vkkcRuntime PRIVATE ${${group}})
  set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
endforeach()
add_library(vkkc::runtime ALIAS vkkcRuntime)
set_target_properties(vkkcRuntime PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(vkkcRuntime PUBLIC cxx_std_20)
target_compile_definitions(vkkcRuntime PRIVATE VK_NO_PROTOTYPES)
# Vulkan's structs are meant to be left mostly zero.
target_compile_options(vkkcRuntime PRIVATE -Wno-missing-field-initializers)
target_include_directories(vkkcRuntime
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(vkkcRuntime SYSTEM PRIVATE ${VKKC_VMA_INCLUDE_DIR})
target_link_libraries(vkkcRuntime PRIVATE vkkcManifest Threads::Threads ${CMAKE_DL_LIBS}
  $<BUILD_INTERFACE:Vulkan::Headers> $<BUILD_INTERFACE:OpenCL::Headers>
  $<BUILD_INTERFACE:SPIRV-Headers::SPIRV-Headers>)

# The same code as libvkk.so, for other languages.
add_library(vkkcRuntimeShared SHARED $<TARGET_OBJECTS:vkkcRuntime>)
add_library(vkkc::runtime_shared ALIAS vkkcRuntimeShared)
set_target_properties(vkkcRuntimeShared PROPERTIES
  OUTPUT_NAME vkk LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib>)
target_include_directories(vkkcRuntimeShared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(vkkcRuntimeShared PRIVATE vkkcManifest Threads::Threads ${CMAKE_DL_LIBS})
# It is never unloaded, as it leaves exit handlers behind.
target_link_options(vkkcRuntimeShared PRIVATE LINKER:--exclude-libs,ALL LINKER:-z,nodelete)

# Lets a program run on a machine that has only the C library and a driver.
function(vkkc_link_standalone target)
  target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc)
endfunction()
