# Finds LLVM and Clang, and defines how the compiler's libraries are built.

find_package(LLVM 19.1 REQUIRED CONFIG)
find_package(Clang REQUIRED CONFIG HINTS ${LLVM_DIR}/../clang)
find_package(SPIRV-Headers REQUIRED CONFIG)
find_package(SPIRV-Tools REQUIRED CONFIG)

add_library(vkkcLLVM INTERFACE)
target_include_directories(vkkcLLVM INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(vkkcLLVM SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(vkkcLLVM INTERFACE -fno-rtti)
endif()

# LLVM's headers take seconds to parse, so every compiler library shares one precompiled copy.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
add_library(vkkcPrecompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(vkkcPrecompiled PRIVATE vkkcLLVM)
target_precompile_headers(vkkcPrecompiled PRIVATE
  <llvm/IR/DebugInfoMetadata.h> <llvm/IR/Dominators.h> <llvm/IR/IRBuilder.h>
  <llvm/IR/InstIterator.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h> <llvm/IR/PassManager.h>
  <llvm/IR/PatternMatch.h> <llvm/Support/Error.h> <llvm/Transforms/Utils/BasicBlockUtils.h>)

function(vkkc_compiler_library name)
  add_library(${name} STATIC ${ARGN})
  target_link_libraries(${name} PUBLIC vkkcLLVM)
  target_precompile_headers(${name} REUSE_FROM vkkcPrecompiled)
endfunction()
