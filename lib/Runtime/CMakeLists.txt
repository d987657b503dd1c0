find_package(Threads REQUIRED)

add_library(vkkcRuntime STATIC Vulkan/Allocator.cpp)
vkkc_add_folder(vkkcRuntime Api Array.cpp Autotune.cpp Device.cpp Graph.cpp Job.cpp Kernel.cpp
  Selection.cpp)
vkkc_add_folder(vkkcRuntime Bundle Bundle.cpp ModuleInterface.cpp ResolveKernel.cpp Support.cpp
  Variables.cpp)
vkkc_add_folder(vkkcRuntime C Arrays.cpp Devices.cpp Engines.cpp Errors.cpp Images.cpp Kernels.cpp)
vkkc_add_folder(vkkcRuntime Images Formats.cpp Image.cpp ImageCopies.cpp)
vkkc_add_folder(vkkcRuntime Launch Arguments.cpp ControlFlow.cpp Facts.cpp Geometry.cpp
  LaunchPlan.cpp PipelineDump.cpp PipelineSlot.cpp PreparedKernel.cpp Refusal.cpp StepPlanner.cpp)
vkkc_add_folder(vkkcRuntime Module ExecutionModes.cpp ForLavapipe.cpp ForSwiftShader.cpp
  ModuleWords.cpp PrivateArrays.cpp PushedFromBuffer.cpp)
vkkc_add_folder(vkkcRuntime OpenCL AdaptModule.cpp Functions.cpp OpenCLDriver.cpp OpenCLPipeline.cpp
  OpenCLStream.cpp)
vkkc_add_folder(vkkcRuntime Platform DiskCache.cpp Process.cpp Settings.cpp)
vkkc_add_folder(vkkcRuntime Queue Batch.cpp BufferPool.cpp DeviceState.cpp Printer.cpp
  QueueLaunches.cpp QueueState.cpp RecordedLaunches.cpp Reports.cpp)
vkkc_add_folder(vkkcRuntime Range DeviceRange.cpp RangeModule.cpp RangeRecord.cpp)
vkkc_add_folder(vkkcRuntime Transfer CopyKernels.cpp CopyLayout.cpp CopyModule.cpp Download.cpp
  HostGather.cpp Transfer.cpp Upload.cpp)
vkkc_add_folder(vkkcRuntime Vulkan Features.cpp FmaProbe.cpp Functions.cpp Instance.cpp Interop.cpp
  PhysicalDevice.cpp Sharing.cpp VulkanCommands.cpp VulkanDriver.cpp VulkanImage.cpp
  VulkanPipeline.cpp VulkanStream.cpp Descriptors.cpp ImageLayouts.cpp)
if(WIN32)
  # Alone, so that no other file sees the macros of <windows.h>.
  target_sources(vkkcRuntime PRIVATE Platform/Windows.cpp)
  set(system_libraries Threads::Threads ntdll shlwapi)
else()
  vkkc_add_folder(vkkcRuntime Platform Posix.cpp)
  set(system_libraries Threads::Threads ${CMAKE_DL_LIBS})
endif()
add_library(vkkc::runtime ALIAS vkkcRuntime)
set_target_properties(vkkcRuntime PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(vkkcRuntime PUBLIC cxx_std_20)
target_compile_definitions(vkkcRuntime PRIVATE VK_NO_PROTOTYPES VKK_BUILDING_LIBRARY
  INTERFACE VKK_STATIC)
# Vulkan's structs are meant to be left mostly zero.
target_compile_options(vkkcRuntime PRIVATE
  $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-missing-field-initializers>)
target_include_directories(vkkcRuntime PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# Only headers are needed: the loaders are opened at run time.
target_link_libraries(vkkcRuntime PRIVATE vkkcManifest ${system_libraries}
  $<BUILD_INTERFACE:vkkcHeaders::vulkan> $<BUILD_INTERFACE:vkkcHeaders::opencl>
  $<BUILD_INTERFACE:vkkcHeaders::spirv> $<BUILD_INTERFACE:vkkcHeaders::vma>)

# The same code as libvkk.so, for other languages.
add_library(vkkcRuntimeShared SHARED $<TARGET_OBJECTS:vkkcRuntime>)
add_library(vkkc::runtime_shared ALIAS vkkcRuntimeShared)
set_target_properties(vkkcRuntimeShared PROPERTIES
  OUTPUT_NAME vkk LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib>)
target_include_directories(vkkcRuntimeShared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(vkkcRuntimeShared PRIVATE vkkcManifest ${system_libraries})
if(NOT WIN32)
  # It is never unloaded, as it leaves exit handlers behind.
  target_link_options(vkkcRuntimeShared PRIVATE LINKER:--exclude-libs,ALL LINKER:-z,nodelete)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/C/Exports.map)
  target_link_options(vkkcRuntimeShared PRIVATE "LINKER:--version-script=${exports}")
  set_target_properties(vkkcRuntimeShared PROPERTIES LINK_DEPENDS ${exports})
endif()

# Lets a program run on a machine that has only the C library and a driver.
function(vkkc_link_standalone target)
  if(MINGW)
    target_link_options(${target} PRIVATE -static)
  elseif(NOT MSVC)
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endfunction()
