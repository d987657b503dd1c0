include(launch_overhead.cmake)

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

# Contraction is on, as it is in GLSL.
foreach(source bench/triad_kernel examples/saxpy examples/blur examples/matrix_product
               examples/tensor_core_product)
  cmake_path(GET source FILENAME name)
  set(source ${PROJECT_SOURCE_DIR}/${source}.cpp)
  set(bundle ${folder}/${name}.vkk)
  add_custom_command(OUTPUT ${bundle} DEPENDS ${compiler} ${source} DEPFILE ${name}.d VERBATIM
    COMMAND ${compiler} ${source} -o ${bundle} --fp-contract=on -MD -MF ${name}.d)
  list(APPEND kernels ${bundle})
endforeach()

# Each name selects one shader in the file.
function(add_shaders file)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/glsl/${file})
  foreach(name ${ARGN})
    add_custom_command(OUTPUT ${folder}/${name}.spv DEPENDS ${source} VERBATIM
      COMMAND ${VKKC_GLSLANG} --quiet --target-env vulkan1.2 -D${name} ${source}
              -o ${folder}/${name}.spv)
    list(APPEND kernels ${folder}/${name}.spv)
  endforeach()
  set(kernels ${kernels} PARENT_SCOPE)
endfunction()
add_shaders(baseline.comp triad_desc4 sgemm_prefetch hgemm_khr)
add_shaders(saxpy.comp saxpy)
add_shaders(blur.comp blur_rows blur_columns)
add_custom_target(vkkc-bench-kernels DEPENDS ${kernels})

find_package(CLI11 REQUIRED)
add_executable(vkkc-bench main.cpp bench.cpp glsl_launch.cpp blur.cpp products.cpp streaming.cpp)
target_link_libraries(vkkc-bench PRIVATE vkkc::runtime vkkcManifest CLI11::CLI11)
vkkc_link_standalone(vkkc-bench)
add_dependencies(vkkc-bench vkkc-bench-kernels)
