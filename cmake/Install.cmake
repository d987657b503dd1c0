# The install tree, which can be moved, and the packages of it. vkkc looks for its resources in
# ../lib/vkkc, so the folders' names are fixed.

include(CMakePackageConfigHelpers)

set_target_properties(vkkcRuntime PROPERTIES EXPORT_NAME runtime)
set_target_properties(vkkcRuntimeShared PROPERTIES EXPORT_NAME runtime_shared)
set_target_properties(vkkcKernel PROPERTIES EXPORT_NAME kernel)
set_target_properties(vkkcManifest PROPERTIES EXPORT_NAME manifest)
install(TARGETS vkkcRuntime vkkcRuntimeShared vkkcKernel vkkcManifest EXPORT vkkcTargets
  ARCHIVE DESTINATION lib LIBRARY DESTINATION lib RUNTIME DESTINATION bin INCLUDES DESTINATION include)
if(TARGET vkkcCudaRuntime)
  set_target_properties(vkkcCudaRuntime PROPERTIES EXPORT_NAME cuda_runtime)
  install(TARGETS vkkcCudaRuntime EXPORT vkkcTargets ARCHIVE DESTINATION lib/vkkc)
  install(DIRECTORY include/cuda DESTINATION lib/vkkc/include MESSAGE_NEVER
    PATTERN .clang-format EXCLUDE)
endif()
install(TARGETS vkkc-run DESTINATION bin)
install(DIRECTORY include/vkk DESTINATION include FILES_MATCHING PATTERN *.h)

install(EXPORT vkkcTargets NAMESPACE vkkc:: DESTINATION lib/cmake/vkkc)
write_basic_package_version_file(vkkcConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/vkkcConfig.cmake cmake/vkkcBundle.cmake cmake/vkkcArguments.cmake
  cmake/vkkcCuda.cmake cmake/vkkcGenerators.cmake ${PROJECT_BINARY_DIR}/vkkcConfigVersion.cmake
  DESTINATION lib/cmake/vkkc)
configure_file(cmake/vkkc.pc.in vkkc.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/vkkc.pc DESTINATION lib/pkgconfig)

install(FILES LICENSE NOTICE DESTINATION share/doc/vkkc)
install(FILES README.md DESTINATION share/doc/vkkc OPTIONAL)
install(DIRECTORY docs examples licenses DESTINATION share/doc/vkkc USE_SOURCE_PERMISSIONS
  PATTERN __pycache__ EXCLUDE PATTERN .clang-format EXCLUDE)

# Libraries that the system itself does not supply go into the install.
set(system_library "^(/usr)?/lib(32|64)?/")

# The loader has a folder of its own, so that nothing else of ours is found through it.
find_library(VKKC_VULKAN_LOADER libvulkan.so.1)
if(VKKC_VULKAN_LOADER AND NOT CMAKE_CROSSCOMPILING AND NOT VKKC_VULKAN_LOADER MATCHES "${system_library}")
  file(REAL_PATH ${VKKC_VULKAN_LOADER} loader)
  install(FILES ${loader} DESTINATION lib/vkkc/loader RENAME libvulkan.so.1)
endif()
set_target_properties(vkkc-run PROPERTIES INSTALL_RPATH $ORIGIN/../lib/vkkc/loader)
set_target_properties(vkkcRuntimeShared PROPERTIES INSTALL_RPATH $ORIGIN/vkkc/loader)

if(VKKC_BUILD_COMPILER)
  set_target_properties(vkkc PROPERTIES INSTALL_RPATH $ORIGIN/../lib/vkkc/lib)
  install(TARGETS vkkc RUNTIME_DEPENDENCY_SET carried DESTINATION bin)
  install(RUNTIME_DEPENDENCY_SET carried DESTINATION lib/vkkc/lib
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so"
    POST_EXCLUDE_REGEXES "${system_library}")

  install(FILES $<TARGET_FILE_DIR:vkkc>/vkkcc DESTINATION bin)
  install(FILES ${VKKC_RESOURCE_DIR}/device-library.bc DESTINATION lib/vkkc)
  install(DIRECTORY ${VKKC_RESOURCE_DIR}/precompiled DESTINATION lib/vkkc)
  # In the build tree these are symbolic links. So are OpenMP's headers, which no kernel needs.
  foreach(name kernel/vkk overrides libcxx clang libc opencl)
    file(REAL_PATH ${VKKC_RESOURCE_DIR}/include/${name} folder)
    install(DIRECTORY ${folder}/ DESTINATION lib/vkkc/include/${name} MESSAGE_NEVER
      PATTERN .clang-format EXCLUDE PATTERN omp*.h EXCLUDE)
  endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_FILE_NAME vkkc-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Compiles C++ kernels to SPIR-V, and runs them")
  set(CPACK_PACKAGE_DESCRIPTION
    "An ahead-of-time compiler from C++ to GPU kernels, with a runtime for Vulkan and OpenCL.")
  set(CPACK_PACKAGE_CONTACT "The vkkc project" CACHE STRING "The .deb's Maintainer field")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  # conda-forge's sysroot in env/build.yml's toolchain.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.34)")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "g++, llvm-spirv-19, ocl-icd-libopencl1")
  include(CPack)
endif()
