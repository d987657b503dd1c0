find_package(CLI11 REQUIRED CONFIG)

vkkc_compiler_library(vkkcDriver CommandLine.cpp)
vkkc_add_folder(vkkcDriver . Driver.cpp EmitVariants.cpp PassRunner.cpp PassTable.cpp Passes.cpp
  Pipeline.cpp Reporter.cpp Resources.cpp Variants.cpp)
vkkc_add_folder(vkkcDriver Output Bundle.cpp Cache.cpp Files.cpp Header.cpp Interface.cpp)
target_link_libraries(vkkcDriver PUBLIC vkkcFrontend vkkcTransforms vkkcSPIRV PRIVATE CLI11::CLI11 LLVMIRReader)
set_source_files_properties(CommandLine.cpp PROPERTIES
  COMPILE_DEFINITIONS VKKC_VERSION="${PROJECT_VERSION}")
