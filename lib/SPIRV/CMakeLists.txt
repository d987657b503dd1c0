vkkc_compiler_library(vkkcSPIRV EditsBetween.cpp Validate.cpp)
vkkc_add_folder(vkkcSPIRV OpenCL OpenCLFences.cpp OpenCLLines.cpp OpenCLSubgroups.cpp
  PrintForOpenCL.cpp Translator.cpp)
vkkc_add_folder(vkkcSPIRV Structure BlockPlaces.cpp ControlTree.cpp CutIntoSections.cpp
  NestingDepth.cpp ParkedValues.cpp Structurize.cpp)
vkkc_add_folder(vkkcSPIRV Vulkan FunctionPrinter.cpp ModuleBuilder.cpp OrderedBuffers.cpp
  PrintCooperation.cpp PrintForVulkan.cpp PrintMatrices.cpp ResourcePrinter.cpp SettledLoads.cpp
  Variables.cpp)
target_link_libraries(vkkcSPIRV
  PUBLIC vkkcIR
  PRIVATE LLVMBitWriter SPIRV-Headers::SPIRV-Headers $<IF:$<TARGET_EXISTS:SPIRV-Tools-static>,SPIRV-Tools-static,SPIRV-Tools>)
