vkkc_compiler_library(vkkcIR)
vkkc_add_folder(vkkcIR . Builtins.cpp ConstantBytes.cpp Diagnostics.cpp Entry.cpp
  HostArithmetic.cpp HostTranslator.cpp HostValues.cpp KernelArguments.cpp MatrixTypes.cpp
  Memory.cpp Rewriting.cpp SourceNotes.cpp Verifier.cpp Waiting.cpp)
target_link_libraries(vkkcIR PUBLIC vkkcTarget LLVMCore LLVMAnalysis LLVMTransformUtils)
