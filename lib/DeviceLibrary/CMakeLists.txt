# Lays out vkkc's resources: the headers that kernels see, and the device library as bitcode.

find_path(VKKC_LIBCXX_HEADERS __config PATH_SUFFIXES c++/v1 HINTS ${LLVM_INCLUDE_DIRS} REQUIRED
  DOC "libc++ 20's headers")

set(names overrides libcxx clang libc)
set(folders ${CMAKE_CURRENT_SOURCE_DIR}/include/overrides ${VKKC_LIBCXX_HEADERS}
  ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include ${CMAKE_CURRENT_SOURCE_DIR}/include/libc)
# A folder of its own for <vkk/...>: an install's include/ holds the host's headers too.
file(MAKE_DIRECTORY ${VKKC_RESOURCE_DIR}/include/kernel)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include/vkk ${VKKC_RESOURCE_DIR}/include/kernel/vkk SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include/cuda ${VKKC_RESOURCE_DIR}/include/cuda SYMBOLIC)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/include/opencl ${VKKC_RESOURCE_DIR}/include/opencl
  SYMBOLIC)
set(include_flags -isystem ${VKKC_RESOURCE_DIR}/include/kernel)
foreach(name folder IN ZIP_LISTS names folders)
  file(CREATE_LINK ${folder} ${VKKC_RESOURCE_DIR}/include/${name} SYMBOLIC)
  list(APPEND include_flags -isystem ${VKKC_RESOURCE_DIR}/include/${name})
endforeach()

file(GLOB sources CONFIGURE_DEPENDS libc/*.cpp math/*.cpp)
set(objects)
foreach(source IN LISTS sources)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  string(MAKE_C_IDENTIFIER ${name} name)
  add_custom_command(OUTPUT ${name}.bc
    COMMAND clang -cc1 ${VKKC_DEVICE_FLAGS} ${include_flags} -fno-builtin -fno-rtti -Wall -Werror
      -no-implicit-float -fdenormal-fp-math=dynamic
      -emit-llvm-bc -dependency-file ${name}.d -sys-header-deps -MT ${name}.bc -o ${name}.bc ${source}
    DEPENDS ${source} DEPFILE ${name}.d VERBATIM)
  list(APPEND objects ${name}.bc)
endforeach()

add_custom_command(OUTPUT ${VKKC_RESOURCE_DIR}/device-library.bc
  COMMAND llvm-link ${objects} -o ${VKKC_RESOURCE_DIR}/device-library.bc
  DEPENDS ${objects} VERBATIM)

# vkkc takes the largest of these whose headers a source includes first. <array> and <algorithm> are
# the slow ones to parse, and most other standard headers share much of them.
set(precompiled)
function(precompile configuration)
  foreach(name kernel arrays array+kernel algorithm+kernel algorithm+array+cmath+kernel
      algorithm+array+cmath)
    set(stem ${VKKC_RESOURCE_DIR}/precompiled/${configuration}/${name})
    string(REGEX REPLACE "(kernel|arrays)" "vkk/\\1.h" headers ${name})
    string(REGEX REPLACE "([^+]+)\\+?" "#include <\\1>\n" text ${headers})
    file(CONFIGURE OUTPUT ${stem}.h CONTENT ${text})
    add_custom_command(OUTPUT ${stem}.pch
      COMMAND clang -cc1 ${VKKC_DEVICE_FLAGS} ${ARGN} ${include_flags} -emit-pch -fno-pch-timestamp
        -relocatable-pch -isysroot ${VKKC_RESOURCE_DIR} -fpch-instantiate-templates
        -dependency-file ${configuration}-${name}.d -sys-header-deps -MT ${stem}.pch
        -o ${stem}.pch -x c++-header ${stem}.h
      DEPFILE ${configuration}-${name}.d VERBATIM)
    list(APPEND precompiled ${stem}.pch)
  endforeach()
  set(precompiled ${precompiled} PARENT_SCOPE)
endfunction()
precompile(c++20)
precompile(c++23 -std=c++23)
precompile(c++20+bounds -DVKK_CHECK_BOUNDS=1)
precompile(c++20+physical -DVKK_PHYSICAL_ADDRESSING=1)

add_custom_target(vkkcDeviceLibrary DEPENDS ${VKKC_RESOURCE_DIR}/device-library.bc ${precompiled})
