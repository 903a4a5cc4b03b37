# find_package(shark) gives the library shark::shark, and this function.
include("${CMAKE_CURRENT_LIST_DIR}/sharkTargets.cmake")

# shark_add_fuzz_tests(NAME SOURCES FILE... [CFLAGS FLAG...] [TIME SECONDS] [CORPUS DIR])
#
# Adds two tests of those sources to ctest. NAME-replay runs the installed corpus, and DIR too if it
# is given. NAME-campaign fuzzes for 30 seconds, or as long as TIME says, into NAME-campaign/ of the
# build folder.
function(shark_add_fuzz_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TIME;CORPUS" "SOURCES;CFLAGS")
  if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR
      "Usage: shark_add_fuzz_tests(NAME SOURCES FILE... [CFLAGS FLAG...] [TIME SECONDS] [CORPUS DIR])")
  endif()
  get_filename_component(prefix "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../.." ABSOLUTE)
  list(TRANSFORM arg_SOURCES PREPEND "--core=" OUTPUT_VARIABLE core)
  if(arg_CFLAGS)
    list(TRANSFORM arg_CFLAGS REPLACE "'" "'\"'\"'")
    list(JOIN arg_CFLAGS "' '" flags)
    list(APPEND core "--cflags='${flags}'")
  endif()
  if(NOT arg_TIME)
    set(arg_TIME 30)
  endif()
  add_test(NAME ${name}-replay WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMAND "${prefix}/bin/sharkfuzz" repro ${core} "${prefix}/share/sharkfuzz/corpus" ${arg_CORPUS})
  add_test(NAME ${name}-campaign WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMAND "${prefix}/bin/sharkfuzz" fuzz ${core} --time ${arg_TIME}
      --out "${CMAKE_CURRENT_BINARY_DIR}/${name}-campaign")
endfunction()
