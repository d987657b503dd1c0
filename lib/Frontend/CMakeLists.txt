list(TRANSFORM VKKC_DEVICE_FLAGS REPLACE "(.+)" "\"\\1\"," OUTPUT_VARIABLE quoted_flags)
list(JOIN quoted_flags "\n" quoted_flags)
file(CONFIGURE OUTPUT DeviceFlags.inc CONTENT "${quoted_flags}\n")

add_library(vkkcFrontend STATIC)
vkkc_add_folder(vkkcFrontend . AdvicePrinter.cpp Frontend.cpp Macros.cpp Preamble.cpp
  Precompiled.cpp)
vkkc_add_folder(vkkcFrontend Cxx Attributes.cpp DataTypes.cpp FindKernels.cpp Signatures.cpp)
target_include_directories(vkkcFrontend PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(vkkcFrontend PUBLIC vkkcIR PRIVATE clangCodeGen clangFrontend clangSema)
target_precompile_headers(vkkcFrontend PRIVATE <clang/Sema/Sema.h> <llvm/IR/Module.h>)
