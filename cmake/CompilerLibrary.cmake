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

# Clang's packages may ask for the shared LLVM; linking its parts statically starts four times faster.
set(llvm_parts LLVMCodeGen LLVMCoverage LLVMFrontendDriver LLVMFrontendHLSL LLVMFrontendOffloading
  LLVMFrontendOpenMP LLVMLTO LLVMOption LLVMPasses LLVMWindowsDriver)
foreach(library IN LISTS CLANG_EXPORTED_TARGETS)
  if(NOT TARGET ${library})
    continue()
  endif()
  get_target_property(needs ${library} INTERFACE_LINK_LIBRARIES)
  if("LLVM" IN_LIST needs)
    list(REMOVE_ITEM needs LLVM)
    set_target_properties(${library} PROPERTIES INTERFACE_LINK_LIBRARIES "${needs};${llvm_parts}")
  endif()
endforeach()

# How Clang compiles for the device: both kernels and the device library.
set(VKKC_DEVICE_FLAGS
  -triple spirv64 -std=c++20 -fgnuc-version=4.2.1 -D__VKKC__=1 -nostdsysteminc -nobuiltininc
  -O2 -disable-llvm-passes -fno-threadsafe-statics
  -ffp-contract=off -complex-range=basic -fnative-half-type -fnative-half-arguments-and-returns
  # Without this a barrier that is reached through a helper can be duplicated.
  -fconvergent-functions
  # As on the host, for the sake of records that are aligned to these.
  -U__BIGGEST_ALIGNMENT__ -D__BIGGEST_ALIGNMENT__=16
  -U__STDCPP_DEFAULT_NEW_ALIGNMENT__ -D__STDCPP_DEFAULT_NEW_ALIGNMENT__=16UL
  # Code that reinterprets memory works as its author expects.
  -relaxed-aliasing
  # `throw` and `typeid` parse, but libraries see neither, and take the ways that need none.
  -U__cpp_rtti -U__GXX_RTTI
  -fcxx-exceptions -fexceptions -fignore-exceptions -U__cpp_exceptions -U__EXCEPTIONS
  -Wno-builtin-macro-redefined)
