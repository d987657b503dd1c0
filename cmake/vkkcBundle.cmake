# Finds the compiler for this machine, and defines vkkc_add_bundle. See docs/cmake.md.

cmake_policy(VERSION 3.21...3.31)

if(NOT TARGET vkkc::vkkc)
  find_program(VKKC_EXECUTABLE vkkc NO_CMAKE_FIND_ROOT_PATH NO_CMAKE_PATH
    DOC "The vkkc that runs on this machine")
  if(VKKC_EXECUTABLE)
    add_executable(vkkc::vkkc IMPORTED GLOBAL)
    set_target_properties(vkkc::vkkc PROPERTIES IMPORTED_LOCATION "${VKKC_EXECUTABLE}")
  endif()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/vkkcGenerators.cmake")

# Writes what vkkcArguments.cmake reads to `folder`, and gives the files' paths. A custom command
# cannot evaluate an expression that depends on the language, but a generated file can.
function(_vkkc_generate_lists result folder target sources)
  set(roots "${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}" "${CMAKE_BINARY_DIR}")
  set(folders "$<TARGET_PROPERTY:${target},INTERFACE_INCLUDE_DIRECTORIES>")
  set(system_folders "$<TARGET_PROPERTY:${target},INTERFACE_SYSTEM_INCLUDE_DIRECTORIES>")
  set(definitions "$<TARGET_PROPERTY:${target},INTERFACE_COMPILE_DEFINITIONS>")
  set(options "$<TARGET_PROPERTY:${target},INTERFACE_COMPILE_OPTIONS>")
  # These folders may hold the host's C library or a second <vkk/kernel.h>, so they are searched
  # after the device's headers.
  set(late_folders /usr/include /usr/local/include ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
  if(TARGET vkkc::kernel)
    get_target_property(ours vkkc::kernel INTERFACE_INCLUDE_DIRECTORIES)
    list(FILTER ours EXCLUDE REGEX "\\$<")
    list(APPEND late_folders ${ours})
  endif()

  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  set(language CXX)
  if(NOT CXX IN_LIST languages)
    list(GET languages 0 language)
  endif()
  set(files)
  foreach(list roots sources folders system_folders late_folders definitions options)
    file(GENERATE OUTPUT "${folder}/${list}" CONTENT "${${list}}" TARGET ${target}
      CONDITION "$<COMPILE_LANGUAGE:${language}>")
    list(APPEND files "${folder}/${list}")
  endforeach()
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# Only a target's own sources get into compile_commands.json, so this one, which is never built, has
# the kernels in host mode. A file that does not exist yet would stop CMake, and is left out.
function(_vkkc_list_for_editors name sources options)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(NOT CMAKE_EXPORT_COMPILE_COMMANDS OR NOT CXX IN_LIST languages)
    return()
  endif()
  string(REGEX REPLACE "\\$<[A-Z_]+:|>:?|," ";" words "${sources}")
  set(files)
  foreach(file IN LISTS words)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    if(file MATCHES "\\.(cpp|cc|cxx)$" AND EXISTS "${file}")
      list(APPEND files "${file}")
    endif()
  endforeach()
  if(NOT files)
    return()
  endif()
  add_library(${name}_for_editors OBJECT EXCLUDE_FROM_ALL ${files})
  set_target_properties(${name}_for_editors PROPERTIES UNITY_BUILD OFF CXX_SCAN_FOR_MODULES OFF)
  target_link_libraries(${name}_for_editors PRIVATE ${name}_usage vkkc::kernel)
  string(REGEX REPLACE "(^|;)(-[DUI]);" "\\1\\2" options "${options}")
  list(FILTER options INCLUDE REGEX "^-[DUI]")
  target_compile_options(${name}_for_editors PRIVATE ${options}
    $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-attributes>)
endfunction()

function(vkkc_add_bundle name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EMBED" "NAMESPACE"
    "SOURCES;TARGETS;DEFINES;LINK_LIBRARIES;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "vkkc_add_bundle(${name}): unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT arg_SOURCES)
    message(FATAL_ERROR "vkkc_add_bundle(${name}): no SOURCES are given")
  elseif(NOT TARGET vkkc::vkkc)
    message(FATAL_ERROR "vkkc_add_bundle(${name}): no vkkc for this machine was found; "
      "put one on PATH, or set VKKC_EXECUTABLE")
  endif()

  # A linked target's definitions may differ between configurations.
  set(folder "${CMAKE_CURRENT_BINARY_DIR}")
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(multi_config)
    string(APPEND folder "/$<CONFIG>")
  endif()
  set(bundle "${folder}/${name}.vkk")
  set(outputs "${bundle}/manifest.json")

  add_library(${name} INTERFACE)
  set_target_properties(${name} PROPERTIES VKKC_BUNDLE "${bundle}")
  add_library(${name}_usage INTERFACE)
  target_link_libraries(${name}_usage INTERFACE ${arg_LINK_LIBRARIES})
  target_compile_definitions(${name}_usage INTERFACE ${arg_DEFINES})
  list(TRANSFORM arg_TARGETS PREPEND --target= OUTPUT_VARIABLE flags)

  set(made_folder "${folder}")
  if(arg_EMBED)
    if(NOT arg_NAMESPACE)
      string(MAKE_C_IDENTIFIER ${name} arg_NAMESPACE)
    endif()
    set(made_folder "${folder}/${name}.include")
    list(APPEND outputs "${made_folder}/${name}.h")
    list(APPEND flags "--header=${made_folder}/${name}.h" "--header-namespace=${arg_NAMESPACE}")
    target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${made_folder}>")
    target_link_libraries(${name} INTERFACE vkkc::runtime)
  endif()

  # Any other relative path is looked for when the bundle is built, in the source folder first.
  set(sources)
  foreach(source IN LISTS arg_SOURCES)
    set(is_generated FALSE)
    if(NOT IS_ABSOLUTE "${source}" AND NOT source MATCHES "[<>]")
      get_source_file_property(is_generated "${CMAKE_CURRENT_BINARY_DIR}/${source}" GENERATED)
    endif()
    if(is_generated)
      string(PREPEND source "${CMAKE_CURRENT_BINARY_DIR}/")
    endif()
    list(APPEND sources "${source}")
  endforeach()
  _vkkc_list_for_editors(${name} "${sources}" "${arg_OPTIONS}")
  set(inputs "${folder}/${name}.inputs")
  _vkkc_generate_lists(lists "${inputs}" ${name}_usage "${sources}")

  add_custom_command(OUTPUT ${outputs}
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${made_folder}"
    COMMAND "${CMAKE_COMMAND}" "-DLISTS=${inputs}"
      -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/vkkcArguments.cmake"
    COMMAND "$<TARGET_FILE:vkkc::vkkc>" "@${inputs}/arguments" -o "${bundle}" ${flags}
      ${arg_OPTIONS} -MF "${bundle}.d" -MT "${bundle}/manifest.json"
    DEPENDS "${sources}" ${lists} "$<TARGET_PROPERTY:${name},VKKC_GENERATED_FILES>"
      vkkc::vkkc "$<TARGET_FILE:vkkc::vkkc>"
    DEPFILE "${bundle}.d"
    COMMENT "Compiling bundle ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${name}_bundle ALL DEPENDS ${outputs})
  add_dependencies(${name} ${name}_bundle)
  # Only this folder sees its imported targets, and only the top one sees those that come later.
  foreach(directory CMAKE_CURRENT_SOURCE_DIR CMAKE_SOURCE_DIR)
    cmake_language(EVAL CODE
      "cmake_language(DEFER DIRECTORY \"\${${directory}}\" CALL _vkkc_follow_generators ${name})")
  endforeach()
  # Cleaning away only the manifest would leave a folder that vkkc does not know as a bundle.
  set_property(TARGET ${name}_bundle PROPERTY ADDITIONAL_CLEAN_FILES "${bundle}")
endfunction()
