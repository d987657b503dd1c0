add_executable(vkkc-fuzz-launcher Inputs/launcher.cpp)
target_link_libraries(vkkc-fuzz-launcher PRIVATE vkkc::runtime)
vkkc_link_standalone(vkkc-fuzz-launcher)
