vkkc_compiler_library(vkkcSPIRV
  BlockPlaces.cpp
  ControlTree.cpp
  CutIntoSections.cpp
  FunctionPrinter.cpp
  ModuleBuilder.cpp
  NestingDepth.cpp
  OpenCLFences.cpp
  OpenCLLines.cpp
  OpenCLSubgroups.cpp
  OrderedBuffers.cpp
  ParkedValues.cpp
  PrintCooperation.cpp
  PrintForOpenCL.cpp
  PrintForVulkan.cpp
  PrintMatrices.cpp
  Structurize.cpp
  TouchBuffersFirst.cpp
  Translator.cpp
  Validate.cpp
  Variables.cpp
  WidenBoolPhis.cpp)
target_link_libraries(vkkcSPIRV
  PUBLIC vkkcIR
  PRIVATE LLVMBitWriter SPIRV-Headers::SPIRV-Headers $<IF:$<TARGET_EXISTS:SPIRV-Tools-static>,SPIRV-Tools-static,SPIRV-Tools>)
