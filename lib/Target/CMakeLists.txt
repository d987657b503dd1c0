vkkc_compiler_library(vkkcTarget)
vkkc_add_folder(vkkcTarget . Features.cpp Workarounds.cpp)
target_link_libraries(vkkcTarget PUBLIC vkkcManifest LLVMSupport)
