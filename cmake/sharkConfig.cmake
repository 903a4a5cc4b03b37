# find_package(shark) gives the library shark::shark, and this function.
include("${CMAKE_CURRENT_LIST_DIR}/sharkTargets.cmake")

# Appends to `sources` and `flags` what a target is built from. The flags are generator expressions,
# so they hold what the target gets from its dependencies too.
function(_shark_read_target target)
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(listed ${target} SOURCES)
  list(FILTER listed INCLUDE REGEX "\\.([cC]|cc|cpp|cxx|c\\+\\+)$")
  foreach(source IN LISTS listed)
    get_filename_component(source "${source}" ABSOLUTE BASE_DIR "${folder}")
    list(APPEND sources "${source}")
  endforeach()
  set(properties INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
  set(prefixes -I -D "")
  foreach(property prefix IN ZIP_LISTS properties prefixes)
    set(values "$<TARGET_PROPERTY:${target},${property}>")
    string(APPEND flags "$<$<BOOL:${values}>: '${prefix}$<JOIN:${values},' '${prefix}>'>")
  endforeach()
  set(sources "${sources}" PARENT_SCOPE)
  set(flags "${flags}" PARENT_SCOPE)
endfunction()

# shark_add_fuzz_tests(NAME [TARGET TARGET] [SOURCES FILE...] [CFLAGS FLAG...] [TIME SECONDS]
#                      [CORPUS DIR])
#
# Adds two tests of a core to ctest. The core is the sources, include folders, definitions and
# options of TARGET, and any SOURCES and CFLAGS. With neither TARGET nor SOURCES, NAME is the target.
# NAME-replay runs the installed corpus, and DIR too if it is given. NAME-campaign fuzzes from the
# same boards for 30 seconds, or as long as TIME says, into NAME-campaign/ of the build folder.
function(shark_add_fuzz_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TARGET;TIME;CORPUS" "SOURCES;CFLAGS")
  if(NOT arg_SOURCES AND NOT arg_TARGET)
    set(arg_TARGET ${name})
  endif()
  if(arg_UNPARSED_ARGUMENTS OR (arg_TARGET AND NOT TARGET "${arg_TARGET}"))
    message(FATAL_ERROR "Usage: shark_add_fuzz_tests(NAME [TARGET TARGET] [SOURCES FILE...] "
      "[CFLAGS FLAG...] [TIME SECONDS] [CORPUS DIR]), with SOURCES or a target that exists")
  endif()

  set(sources ${arg_SOURCES})
  set(flags "")
  if(arg_TARGET)
    _shark_read_target(${arg_TARGET})
  endif()
  foreach(flag IN LISTS arg_CFLAGS)
    string(REPLACE "'" "'\"'\"'" flag "${flag}")
    string(APPEND flags " '${flag}'")
  endforeach()
  list(TRANSFORM sources PREPEND "--core=" OUTPUT_VARIABLE core)
  list(APPEND core "--cflags=${flags}")
  list(TRANSFORM arg_CORPUS PREPEND "--also-corpus=" OUTPUT_VARIABLE also)
  if(NOT arg_TIME)
    set(arg_TIME 30)
  endif()

  get_filename_component(prefix "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../.." ABSOLUTE)
  add_test(NAME ${name}-replay WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMAND "${prefix}/bin/sharkfuzz" repro ${core} ${also} "${prefix}/share/sharkfuzz/corpus")
  add_test(NAME ${name}-campaign WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMAND "${prefix}/bin/sharkfuzz" fuzz ${core} ${also} --time ${arg_TIME}
      --out "${CMAKE_CURRENT_BINARY_DIR}/${name}-campaign")
endfunction()
