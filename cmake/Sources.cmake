# The source lists, the compiler settings, and the libraries made from them.

function(shark_glob variable)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/")
  file(GLOB found CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

set(SHARK_SOLVER "${PROJECT_SOURCE_DIR}/core/solve.c")
shark_glob(SHARK_TEXT_SOURCES core/board.c core/parse.c core/scanner.c)
# What the target shares with the program and the probe.
shark_glob(SHARK_FUZZ_SOURCES reference/*.c fuzz/call_core.c fuzz/compare.c fuzz/decode.c
  fuzz/guard.c fuzz/game/*.c fuzz/search/*.c fuzz/sites/own_sites.c fuzz/sites/readings.c)
shark_glob(SHARK_HARNESS_SOURCES harness/*/*.c)
list(FILTER SHARK_HARNESS_SOURCES EXCLUDE REGEX "/harness/((probe|sites|tools)/[^/]+|os/reaper.c)$")
shark_glob(SHARK_CLI_SOURCES cli/*.c)
if(SHARK_WITH_JUDGE)
  shark_glob(judge_sources judge/hunt/*.c judge/mistakes/*.c judge/programs/*.c)
  list(APPEND SHARK_HARNESS_SOURCES ${judge_sources})
else()
  list(FILTER SHARK_CLI_SOURCES EXCLUDE REGEX "/hunt\\.c$")
endif()
set(SHARK_ADDRESS_FLAGS
  -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)

# The prebuilt programs' profiles, and any core's IR, are read by the tools of this clang.
file(REAL_PATH "${CLANG}" real_clang)

# Include paths and warnings for the project's own code. Another core gets neither. Structs are
# often started with their first fields only, and the rest are meant to be zero.
add_library(shark_settings INTERFACE)
target_include_directories(shark_settings INTERFACE core reference fuzz harness)
target_compile_definitions(shark_settings INTERFACE _GNU_SOURCE
  SHARKFUZZ_VERSION="${PROJECT_VERSION}" SHARKFUZZ_CLANG="${real_clang}")
target_compile_options(shark_settings INTERFACE
  -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wstrict-prototypes
  -Wmissing-prototypes -Wvla -Wno-missing-field-initializers $<$<BOOL:${SHARK_WERROR}>:-Werror>)
target_link_libraries(shark_settings INTERFACE m)
if(SHARK_WITH_JUDGE)
  target_include_directories(shark_settings INTERFACE judge)
  target_compile_definitions(shark_settings INTERFACE SHARK_WITH_JUDGE)
endif()

# `name`_fuzz needs libc alone, and `name`_harness is built on it. Neither holds a core.
function(shark_add_libraries name)
  add_library(${name}_fuzz STATIC EXCLUDE_FROM_ALL ${SHARK_TEXT_SOURCES} ${SHARK_FUZZ_SOURCES})
  target_link_libraries(${name}_fuzz PUBLIC shark_settings)
  target_compile_options(${name}_fuzz PUBLIC ${ARGN})
  target_link_options(${name}_fuzz PUBLIC ${ARGN})
  if(SHARK_WITH_HARNESS)
    add_library(${name}_harness STATIC EXCLUDE_FROM_ALL ${SHARK_HARNESS_SOURCES})
    target_link_libraries(${name}_harness PUBLIC ${name}_fuzz PkgConfig::PLUMBING)
  endif()
endfunction()

if(SHARK_WITH_HARNESS)
  pkg_check_modules(PLUMBING REQUIRED IMPORTED_TARGET glib-2.0>=2.68 jansson)
endif()
shark_add_libraries(shark)
# A board's loops are most of what the target spends beside the core, and they must inline.
target_compile_options(shark_fuzz PRIVATE -O3 -fno-semantic-interposition)
# call_core.c skips most of the stack at each call, which this check would touch page by page.
set_source_files_properties(fuzz/call_core.c PROPERTIES COMPILE_OPTIONS -fno-stack-clash-protection)
