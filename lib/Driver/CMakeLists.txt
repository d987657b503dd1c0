find_package(CLI11 REQUIRED CONFIG)

vkkc_compiler_library(vkkcDriver CommandLine.cpp)
vkkc_add_folder(vkkcDriver . Batches.cpp Compilation.cpp Driver.cpp EmitVariants.cpp Guarded.cpp
  PassRunner.cpp PassTable.cpp Passes.cpp Pipeline.cpp Reporter.cpp Resources.cpp Variants.cpp)
vkkc_add_folder(vkkcDriver Output Bundle.cpp Cache.cpp Depfile.cpp Files.cpp Header.cpp
  Interface.cpp)
vkkc_add_folder(vkkcDriver Programs BuildProgram.cpp ExpectLaunches.cpp HostObject.cpp NvccFlags.cpp)
llvm_map_components_to_libnames(host_code_generator nativecodegen ${LLVM_NATIVE_ARCH}AsmParser)
target_link_libraries(vkkcDriver PUBLIC vkkcFrontend vkkcTransforms vkkcSPIRV
  PRIVATE CLI11::CLI11 LLVMBitWriter LLVMIRReader ${host_code_generator})
target_compile_definitions(vkkcDriver PRIVATE VKKC_VERSION="${PROJECT_VERSION}")
