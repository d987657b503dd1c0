# A toolchain file for the MinGW of env/cross.list.
set(cross ${CMAKE_CURRENT_LIST_DIR}/../../../.env/cross)
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_C_COMPILER ${cross}/usr/bin/x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER ${cross}/usr/bin/x86_64-w64-mingw32-g++-posix)
set(CMAKE_FIND_ROOT_PATH ${cross}/usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
