vkkc_compiler_library(vkkcIR
  Builtins.cpp Diagnostics.cpp MatrixTypes.cpp Memory.cpp Rewriting.cpp Verifier.cpp Waiting.cpp)
target_link_libraries(vkkcIR PUBLIC vkkcManifest LLVMCore LLVMAnalysis LLVMTransformUtils)
