# Apart from the program, so that tests and the fuzzer can link it.
add_library(vkkcRunValues STATIC Elements.cpp HostArray.cpp Images.cpp Literal.cpp Npy.cpp Values.cpp)
target_include_directories(vkkcRunValues PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}
  PRIVATE ${PROJECT_SOURCE_DIR}/lib/Runtime)
target_link_libraries(vkkcRunValues PUBLIC vkkc::runtime vkkcManifest)

add_executable(vkkc-run Describe.cpp Output.cpp Run.cpp main.cpp)
target_link_libraries(vkkc-run PRIVATE vkkcRunValues vkkcHeaders::cli11)
target_include_directories(vkkc-run PRIVATE ${PROJECT_SOURCE_DIR}/lib/Runtime)
target_compile_definitions(vkkc-run PRIVATE VKKC_VERSION="${PROJECT_VERSION}")
vkkc_link_standalone(vkkc-run)
