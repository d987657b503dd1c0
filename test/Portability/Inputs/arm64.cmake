# A toolchain file for the g++ for aarch64 of env/cross.list.
get_filename_component(cross ${CMAKE_CURRENT_LIST_DIR}/../../../.env/cross REALPATH)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER ${cross}/usr/bin/aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${cross}/usr/bin/aarch64-linux-gnu-g++)
# Its linker scripts have absolute paths.
set(CMAKE_SYSROOT_LINK ${cross})
set(CMAKE_FIND_ROOT_PATH ${cross}/usr/aarch64-linux-gnu)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
