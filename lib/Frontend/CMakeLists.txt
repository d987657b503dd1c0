list(TRANSFORM VKKC_DEVICE_FLAGS REPLACE "(.+)" "\"\\1\"," OUTPUT_VARIABLE quoted_flags)
list(JOIN quoted_flags "\n" quoted_flags)
file(CONFIGURE OUTPUT DeviceFlags.inc CONTENT "${quoted_flags}\n")

add_library(vkkcFrontend STATIC)
vkkc_add_folder(vkkcFrontend . DataTypes.cpp DeviceVariables.cpp Dialect.cpp Frontend.cpp
  HostLikeTarget.cpp LinkSources.cpp Notes.cpp Parameters.cpp)
vkkc_add_folder(vkkcFrontend Cuda DescribeUnit.cpp HostCompiler.cpp MarkDeclarations.cpp Missing.cpp
  NvccSpellings.cpp ParseCuda.cpp)
vkkc_add_folder(vkkcFrontend Cxx AdvicePrinter.cpp Attributes.cpp FindKernels.cpp Macros.cpp
  NoteDeclarations.cpp ParseCxx.cpp Preamble.cpp Precompiled.cpp Signatures.cpp Typos.cpp)
vkkc_add_folder(vkkcFrontend OpenCLC BuiltinFunctions.cpp Images.cpp ParseOpenCLC.cpp)
target_include_directories(vkkcFrontend PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(vkkcFrontend PUBLIC vkkcIR PRIVATE clangCodeGen clangFrontend clangSema
  LLVMLinker)
target_precompile_headers(vkkcFrontend PRIVATE <clang/Sema/Sema.h> <llvm/IR/Module.h>)
