vkkc_compiler_library(vkkcIR)
vkkc_add_folder(vkkcIR .
  Builtins.cpp Diagnostics.cpp MatrixTypes.cpp Memory.cpp Rewriting.cpp Verifier.cpp Waiting.cpp)
target_link_libraries(vkkcIR PUBLIC vkkcManifest LLVMCore LLVMAnalysis LLVMTransformUtils)
