# Defines vkkc_target_cuda_sources. See docs/cmake.md.

function(vkkc_target_cuda_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "RELOCATABLE" "" "OPTIONS")
  if(NOT arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "vkkc_target_cuda_sources(${target}): no sources are given")
  elseif(NOT TARGET vkkc::vkkc OR CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "vkkc_target_cuda_sources(${target}): this needs a vkkc on the machine "
      "that the program is for; put one on PATH, or set VKKC_EXECUTABLE")
  endif()

  set(vkkcc "$<TARGET_FILE_DIR:vkkc::vkkc>/vkkcc" -ccbin "${CMAKE_CXX_COMPILER}")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.cuda")
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(multi_config)
    string(APPEND folder "/$<CONFIG>")
  endif()
  get_target_property(standard ${target} CXX_STANDARD)
  set(flags "$<$<CONFIG:Release,RelWithDebInfo,MinSizeRel>:-O2$<SEMICOLON>-DNDEBUG>"
    "$<$<CONFIG:Debug,RelWithDebInfo>:-g>" "$<$<BOOL:${standard}>:-std=c++${standard}>"
    "$<IF:$<BOOL:${arg_RELOCATABLE}>,-dc,-c>" ${arg_OPTIONS})
  foreach(pair "-I;INCLUDE_DIRECTORIES" "-D;COMPILE_DEFINITIONS")
    list(POP_FRONT pair flag property)
    set(values "$<FILTER:$<TARGET_PROPERTY:${target},${property}>,EXCLUDE,^$>")
    list(APPEND flags "$<$<BOOL:${values}>:${flag}$<JOIN:${values},$<SEMICOLON>${flag}>>")
  endforeach()

  set(objects)
  foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source STEM name)
    # Sources in two folders may share a name.
    string(MD5 place "${source}")
    string(SUBSTRING "${place}" 0 8 place)
    set(object "${folder}/${name}-${place}.o")
    add_custom_command(OUTPUT "${object}"
      COMMAND ${vkkcc} "${flags}" "${source}" -o "${object}" -MF "${object}.d"
      DEPENDS "${source}" vkkc::vkkc "$<TARGET_FILE:vkkc::vkkc>"
      DEPFILE "${object}.d"
      COMMENT "Compiling ${name} for ${target} with vkkcc"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects "${object}")
  endforeach()

  # Each object needs its kernels, so in an archive they must be one member with them.
  if(arg_RELOCATABLE)
    string(MD5 group "${objects}")
    set(linked "${folder}/linked-${group}")
    add_custom_command(OUTPUT "${linked}.o"
      COMMAND ${vkkcc} -dlink ${arg_OPTIONS} ${objects} -o "${linked}-kernels.o"
      COMMAND "${CMAKE_CXX_COMPILER}" -r -nostdlib ${objects} "${linked}-kernels.o" -o "${linked}.o"
      DEPENDS ${objects}
      COMMENT "Linking the device code of ${target}"
      VERBATIM)
    set(objects "${linked}.o")
  endif()
  target_sources(${target} PRIVATE ${objects})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  # Through the properties, which suit either form of target_link_libraries.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES vkkc::cuda_runtime)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES vkkc::cuda_runtime)
endfunction()
