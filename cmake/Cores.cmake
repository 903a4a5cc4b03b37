# Builds the harness around a core: the real one, a planted fault, or a file that a user brings.

# Links a program to `home`/libexec/sharkfuzz/`file`, as a part of the target `group`.
function(shark_add_tool group home file)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "PARTS;FLAGS")
  add_executable(${group}.${file} EXCLUDE_FROM_ALL)
  target_link_libraries(${group}.${file} PRIVATE ${arg_PARTS} shark_harness)
  target_link_options(${group}.${file} PRIVATE ${arg_FLAGS})
  set_target_properties(${group}.${file} PROPERTIES
    OUTPUT_NAME ${file} RUNTIME_OUTPUT_DIRECTORY "${home}/libexec/sharkfuzz")
  add_dependencies(${group} ${group}.${file})
endfunction()

# Compiles files of fuzz/target once, for all the cores to share.
function(shark_add_part name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS")
  list(TRANSFORM arg_SOURCES PREPEND "${SHARK_TARGET_DIR}/" REGEX "^[^/]")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE shark_settings)
  target_compile_options(${name} PRIVATE ${arg_FLAGS})
endfunction()

# The target `group`.core: `source`, compiled with the flags that follow.
function(shark_add_core group source)
  add_library(${group}.core OBJECT EXCLUDE_FROM_ALL "${source}")
  target_include_directories(${group}.core PRIVATE "${PROJECT_SOURCE_DIR}/core")
  target_compile_options(${group}.core PRIVATE -O1 ${ARGN})
  set_target_properties(${group}.core PROPERTIES C_EXTENSIONS ON)
endfunction()

# The target `group`.home: a copy of the program in `home`, so that it finds the tools there.
function(shark_add_home group home)
  add_custom_target(${group}.home
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${home}/libexec/sharkfuzz"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${SHARK_HOME}/sharkfuzz" "${home}"
    COMMAND "${CMAKE_COMMAND}" -E create_symlink "${SHARK_HOME}/share" "${home}/share"
    COMMAND "${CMAKE_COMMAND}" -E create_symlink
      "${SHARK_TOOLS}/afl-mutator.so" "${home}/libexec/sharkfuzz/afl-mutator.so"
    VERBATIM)
  add_dependencies(${group} ${group}.home)
endfunction()

# fault(NAME KIND ABOUT OLD NEW [OLD NEW]...) writes a copy of the real core with each OLD, which
# must stand in it exactly once, replaced by its NEW.
function(fault name kind about)
  file(READ "${SHARK_SOLVER}" source)
  math(EXPR last "${ARGC} - 2")
  foreach(old_index RANGE 3 ${last} 2)
    math(EXPR new_index "${old_index} + 1")
    string(FIND "${source}" "${ARGV${old_index}}" first)
    string(FIND "${source}" "${ARGV${old_index}}" final REVERSE)
    if(first EQUAL -1 OR NOT first EQUAL final)
      set_property(GLOBAL APPEND PROPERTY SHARK_STALE_FAULTS ${name})
      set(source "#error \"The fault ${name} no longer applies to core/solve.c: \
update fuzz/faults/catalogue.cmake\"\n")
      break()
    endif()
    string(REPLACE "${ARGV${old_index}}" "${ARGV${new_index}}" source "${source}")
  endforeach()
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/planted/${name}.c" CONTENT "@source@" @ONLY)
  set_property(GLOBAL APPEND PROPERTY SHARK_FAULTS ${name})
  set_property(GLOBAL APPEND_STRING PROPERTY SHARK_FAULT_TABLE "${name}\t${kind}\t${about}\n")
endfunction()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${SHARK_SOLVER}")
