add_executable(vkkc main.cpp)
target_link_libraries(vkkc PRIVATE vkkcDriver)
target_precompile_headers(vkkc REUSE_FROM vkkcPrecompiled)
add_dependencies(vkkc vkkcDeviceLibrary)
