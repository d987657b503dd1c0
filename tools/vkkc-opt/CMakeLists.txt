add_executable(vkkc-opt main.cpp)
target_link_libraries(vkkc-opt PRIVATE vkkcDriver)
add_dependencies(vkkc-opt vkkcDeviceLibrary)
