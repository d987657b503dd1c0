include(launch_overhead.cmake)

add_executable(vkkc-transfers transfers.cpp)
target_link_libraries(vkkc-transfers PRIVATE vkkc::runtime)
vkkc_link_standalone(vkkc-transfers)

find_program(VKKC_GLSLANG glslangValidator)
if(TARGET vkkc)
  set(compiler vkkc)
else()
  find_program(VKKC_COMPILER vkkc)
  set(compiler ${VKKC_COMPILER})
endif()
if(NOT compiler OR NOT VKKC_GLSLANG)
  message(WARNING "vkkc-bench is left out: it needs vkkc and glslangValidator")
  return()
endif()

# vkkc-bench looks for this folder beside itself, so the two can be copied to another machine.
set(folder ${PROJECT_BINARY_DIR}/bin/bench-kernels)
file(MAKE_DIRECTORY ${folder})
set(kernels)

# Contraction is on, as it is in GLSL and CUDA.
function(add_bundle name source)
  set(source ${PROJECT_SOURCE_DIR}/${source})
  set(bundle ${folder}/${name}.vkk)
  add_custom_command(OUTPUT ${bundle} DEPENDS ${compiler} ${source} DEPFILE ${name}.d VERBATIM
    COMMAND ${compiler} ${source} -o ${bundle} --fp-contract=on ${ARGN} -MD -MF ${name}.d)
  set(kernels ${kernels} ${bundle} PARENT_SCOPE)
endfunction()
foreach(name stream arithmetic collective gather)
  add_bundle(${name} bench/kernels/${name}.cpp)
endforeach()
foreach(name saxpy softmax blur matrix_product)
  add_bundle(${name} examples/${name}.cpp)
endforeach()
add_bundle(tensor_core_product examples/tensor_core_product.cpp --target=vulkan1.2,vulkan1.3)
add_bundle(imaging examples/imaging/kernels.cpp)
add_bundle(arithmetic-fast bench/kernels/arithmetic.cpp --fast-math)
add_bundle(softmax-fast examples/softmax.cpp --fast-math)
add_bundle(imaging-fast examples/imaging/kernels.cpp --fast-math)

set(glsl_target vulkan1.2)
# Each name selects one shader in the file.
function(add_shaders file)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/glsl/${file})
  foreach(name ${ARGN})
    add_custom_command(OUTPUT ${folder}/${name}.spv DEPENDS ${source} glsl/common.glsl VERBATIM
      COMMAND ${VKKC_GLSLANG} --quiet --target-env ${glsl_target} -D${name} ${source}
              -o ${folder}/${name}.spv)
    list(APPEND kernels ${folder}/${name}.spv)
  endforeach()
  set(kernels ${kernels} PARENT_SCOPE)
endfunction()
add_shaders(stream.comp stream_copy stream_scale stream_add stream_triad plain_triad)
add_shaders(arithmetic.comp mandelbrot black_scholes nbody)
add_shaders(collective.comp sum_parts dot_parts clear_counts histogram sum_chunks scan_chunks softmax)
add_shaders(gather.comp transpose_tiles stencil sparse_product bilateral)
add_shaders(products.comp sgemm_prefetch hgemm_khr)
add_shaders(clock_probe.comp clock_probe)
add_shaders(saxpy.comp saxpy)
add_shaders(blur.comp blur_rows blur_columns)
set(glsl_target vulkan1.3)
add_shaders(products.comp hgemm_nv2_128 hgemm_nv2_256)
add_custom_target(vkkc-bench-kernels DEPENDS ${kernels})

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
set(harness harness/bench.cpp harness/candidates.cpp harness/clocks.cpp harness/cuda.cpp
  harness/glsl_launch.cpp harness/host_data.cpp harness/output.cpp
  harness/results.cpp harness/timing.cpp)
set(workloads workloads/arithmetic.cpp workloads/collective.cpp workloads/gather.cpp
  workloads/stream.cpp products.cpp)
add_executable(vkkc-bench main.cpp ${harness} ${workloads})
set_source_files_properties(${harness} PROPERTIES UNITY_GROUP harness)
set_source_files_properties(${workloads} PROPERTIES UNITY_GROUP workloads)
set_target_properties(vkkc-bench PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_include_directories(vkkc-bench PRIVATE .)
target_compile_options(vkkc-bench PRIVATE -Wno-missing-field-initializers)
target_link_libraries(vkkc-bench PRIVATE vkkc::runtime vkkcManifest CLI11::CLI11
  nlohmann_json::nlohmann_json Threads::Threads Vulkan::Headers ${CMAKE_DL_LIBS})
vkkc_link_standalone(vkkc-bench)
add_dependencies(vkkc-bench vkkc-bench-kernels)

include(cuda/plugin.cmake)
