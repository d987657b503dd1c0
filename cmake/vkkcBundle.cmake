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

# The -I and -D flags that `target` passes on to its users, as generator expressions.
function(_vkkc_usage_flags result target)
  # These folders may hold the host's C library or a second <vkk/kernel.h>, so they are searched
  # after the device's headers.
  set(late /usr/include /usr/local/include ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
  if(TARGET vkkc::kernel)
    get_target_property(ours vkkc::kernel INTERFACE_INCLUDE_DIRECTORIES)
    list(FILTER ours EXCLUDE REGEX "\\$<")
    list(APPEND late ${ours})
  endif()
  list(TRANSFORM late REPLACE "[^A-Za-z0-9/_-]" ".")
  list(JOIN late "|" late)

  set(folders "$<TARGET_PROPERTY:${target},INTERFACE_INCLUDE_DIRECTORIES>")
  set(values
    "$<FILTER:${folders},EXCLUDE,^(${late})/?$>"
    "$<FILTER:${folders},INCLUDE,^(${late})/?$>"
    "$<TARGET_PROPERTY:${target},INTERFACE_COMPILE_DEFINITIONS>")
  set(prefixes -I -idirafter -D)
  set(flags)
  foreach(prefix value IN ZIP_LISTS prefixes values)
    list(APPEND flags
      "$<$<NOT:$<STREQUAL:$<JOIN:${value},>,>>:${prefix}$<JOIN:${value},$<SEMICOLON>${prefix}>>")
  endforeach()
  set(${result} ${flags} PARENT_SCOPE)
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
  _vkkc_usage_flags(flags ${name}_usage)
  list(TRANSFORM arg_TARGETS PREPEND --target=)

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

  set(sources)
  foreach(source IN LISTS arg_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE)
    list(APPEND sources "${source}")
  endforeach()

  add_custom_command(OUTPUT ${outputs}
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${made_folder}"
    COMMAND "$<TARGET_FILE:vkkc::vkkc>" ${sources} -o "${bundle}" ${arg_TARGETS} ${flags}
      ${arg_OPTIONS} -MF "${bundle}.d" -MT "${bundle}/manifest.json"
    DEPENDS ${sources} vkkc::vkkc "$<TARGET_FILE:vkkc::vkkc>"
    DEPFILE "${bundle}.d"
    COMMENT "Compiling bundle ${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${name}_bundle ALL DEPENDS ${outputs})
  # A linked target may generate headers.
  add_dependencies(${name}_bundle ${name}_usage)
  add_dependencies(${name} ${name}_bundle)
  # Cleaning away only the manifest would leave a folder that vkkc does not know as a bundle.
  set_property(TARGET ${name}_bundle PROPERTY ADDITIONAL_CLEAN_FILES "${bundle}")
endfunction()
