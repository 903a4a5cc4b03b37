# The program, the core as a library, and the parts that the program finds relative to itself.

include(ExternalProject)

add_library(shark STATIC ${SHARK_TEXT_SOURCES} ${SHARK_SOLVER})
target_link_libraries(shark PRIVATE $<BUILD_INTERFACE:shark_settings>)
target_include_directories(shark PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core>)

shark_add_harness(shark_harness)

find_library(JANSSON jansson REQUIRED)
shark_glob(cli_sources cli/*.c cli/*/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/cli/main\\.c$")
add_library(shark_cli STATIC ${cli_sources})
target_include_directories(shark_cli PUBLIC cli)
target_compile_definitions(shark_cli PUBLIC SHARKFUZZ_VERSION="${PROJECT_VERSION}")
target_link_libraries(shark_cli PUBLIC shark_harness ${JANSSON})

add_executable(sharkfuzz cli/main.c)
target_link_libraries(sharkfuzz PRIVATE shark_cli)

add_library(afl-mutator MODULE "${SHARK_TARGET_DIR}/afl_mutator.c")
target_link_libraries(afl-mutator PRIVATE shark_harness)
target_link_options(afl-mutator PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(afl-mutator PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${SHARK_TOOLS}")

file(MAKE_DIRECTORY "${SHARK_HOME}/share/sharkfuzz")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/corpus" "${SHARK_HOME}/share/sharkfuzz/corpus" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/cli/hunt/runners" "${SHARK_HOME}/share/sharkfuzz/runners"
  SYMBOLIC)

# A fault that no longer applies fails the build of the tests and benchmarks that rely on it. The
# program still builds, so that a changed core can be fuzzed.
get_property(table GLOBAL PROPERTY SHARK_FAULT_TABLE)
file(CONFIGURE OUTPUT "${SHARK_HOME}/faults/catalogue.tsv" CONTENT "@table@" @ONLY)
get_property(stale GLOBAL PROPERTY SHARK_STALE_FAULTS)
if(stale)
  message(WARNING "These planted faults no longer apply to core/solve.c, so scripts/test and "
    "scripts/bench will fail until fuzz/faults/catalogue.cmake is updated: ${stale}")
endif()

function(shark_add_sub_build preset)
  ExternalProject_Add(${preset}-build
    SOURCE_DIR "${PROJECT_SOURCE_DIR}"
    BINARY_DIR "${PROJECT_BINARY_DIR}/${preset}"
    PREFIX "${PROJECT_BINARY_DIR}/CMakeFiles/${preset}-steps"
    CONFIGURE_COMMAND "${CMAKE_COMMAND}" --preset ${preset} -S <SOURCE_DIR> -B <BINARY_DIR>
      "-DSHARK_HOME=${SHARK_HOME}" -DSHARK_WERROR=${SHARK_WERROR}
    BUILD_COMMAND "${CMAKE_COMMAND}" --build <BINARY_DIR>
    BUILD_ALWAYS ON
    INSTALL_COMMAND "")
endfunction()

if(SHARK_WITH_ENGINES)
  find_program(CLANG clang)
  find_program(AFL_CLANG afl-clang-fast)
endif()
if(SHARK_WITH_ENGINES AND CLANG)
  shark_add_sub_build(libfuzzer)
  shark_add_sub_build(msan)
else()
  # repro and shrink still work, under this compiler's own sanitizers.
  add_custom_target(real ALL)
  shark_add_part(probe SOURCES probe.c ask_core.c FLAGS ${SHARK_ADDRESS_FLAGS})
  shark_add_core(real "${SHARK_SOLVER}" ${SHARK_ADDRESS_FLAGS})
  shark_add_tool(real "${SHARK_HOME}" probe-address
    PARTS real.core probe FLAGS ${SHARK_ADDRESS_FLAGS})
endif()
if(SHARK_WITH_ENGINES AND AFL_CLANG)
  shark_add_sub_build(afl)
endif()

# For scripts/lint: the files that only the sub-builds compile, under this compiler's warnings.
shark_glob(engine_sources fuzz/target/*.c bench/*.c)
add_library(every-source OBJECT EXCLUDE_FROM_ALL ${engine_sources})
target_link_libraries(every-source PRIVATE shark_cli)
