add_executable(vkkc main.cpp)
target_link_libraries(vkkc PRIVATE vkkcDriver)
target_precompile_headers(vkkc REUSE_FROM vkkcPrecompiled)
add_dependencies(vkkc vkkcDeviceLibrary vkkcCudaRuntime)
add_custom_command(TARGET vkkc POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E create_symlink vkkc $<TARGET_FILE_DIR:vkkc>/vkkcc VERBATIM)
