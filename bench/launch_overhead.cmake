# vkkc-launch-overhead and vkkc-step-overhead, and the kernels that they find beside themselves.
find_package(VulkanHeaders REQUIRED CONFIG)
add_executable(vkkc-launch-overhead launch_overhead.cpp)
target_link_libraries(vkkc-launch-overhead PRIVATE vkkc::runtime Vulkan::Headers)
target_compile_options(vkkc-launch-overhead PRIVATE -Wno-missing-field-initializers)
vkkc_link_standalone(vkkc-launch-overhead)

if(TARGET vkkc)
  find_program(VKKC_GLSLANG glslangValidator REQUIRED)
  set(stem ${PROJECT_BINARY_DIR}/bin/launch_overhead)
  set(glslang ${VKKC_GLSLANG} --quiet --target-env vulkan1.2
    ${CMAKE_CURRENT_LIST_DIR}/launch_overhead.comp)
  add_custom_command(OUTPUT ${stem}.vkk/manifest.json ${stem}.spv ${stem}_checked.spv
    COMMAND vkkc ${CMAKE_CURRENT_LIST_DIR}/launch_overhead_kernel.cpp -o ${stem}.vkk
    COMMAND ${glslang} -o ${stem}.spv
    COMMAND ${glslang} -DCHECKED -o ${stem}_checked.spv
    DEPENDS vkkc launch_overhead_kernel.cpp launch_overhead.comp VERBATIM)
  target_sources(vkkc-launch-overhead PRIVATE ${stem}.spv)
endif()

add_executable(vkkc-step-overhead step_overhead.cpp)
target_link_libraries(vkkc-step-overhead PRIVATE vkkc::runtime)
vkkc_link_standalone(vkkc-step-overhead)

if(TARGET vkkc)
  set(bundle ${PROJECT_BINARY_DIR}/bin/step_overhead.vkk)
  add_custom_command(OUTPUT ${bundle}/manifest.json
    COMMAND vkkc ${CMAKE_CURRENT_LIST_DIR}/step_overhead_kernels.cpp -o ${bundle}
    DEPENDS vkkc step_overhead_kernels.cpp VERBATIM)
  target_sources(vkkc-step-overhead PRIVATE ${bundle}/manifest.json)
endif()
