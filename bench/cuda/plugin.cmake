# The target vkkc-bench-cuda, which only `./dev bench` builds. It is empty without a CUDA toolkit.
add_custom_target(vkkc-bench-cuda)
find_package(CUDAToolkit 13 QUIET)
if(NOT CUDAToolkit_FOUND OR NOT TARGET CUDA::cublas)
  return()
endif()
set(VKKC_CUDA_ARCHITECTURE native CACHE STRING "nvcc's -arch for vkkc-bench, such as sm_90")

set(objects)
function(add_cuda_object name file)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/cuda/${file})
  add_custom_command(OUTPUT ${name}.o DEPENDS ${source} cuda/export.cuh cuda/plugin.h VERBATIM
    COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -std=c++17 -O3 -arch=${VKKC_CUDA_ARCHITECTURE}
            -Xcompiler=-fPIC ${ARGN} -c ${source} -o ${name}.o)
  set(objects ${objects} ${name}.o PARENT_SCOPE)
endfunction()
foreach(name plugin libraries stream products arithmetic collective gather)
  add_cuda_object(${name} ${name}.cu)
endforeach()
foreach(name arithmetic collective gather)
  add_cuda_object(${name}-fast ${name}.cu --use_fast_math -DFAST_MATH)
endforeach()

add_custom_command(OUTPUT ${folder}/cuda.so DEPENDS ${objects} VERBATIM
  COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -shared -arch=${VKKC_CUDA_ARCHITECTURE} ${objects} -lcublas
          -L${CUDAToolkit_LIBRARY_DIR} -Xlinker=-rpath=${CUDAToolkit_LIBRARY_DIR}
          -o ${folder}/cuda.so)
add_custom_target(vkkc-bench-cuda-plugin DEPENDS ${folder}/cuda.so)
add_dependencies(vkkc-bench-cuda vkkc-bench-cuda-plugin)
