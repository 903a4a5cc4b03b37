# The source lists, the compiler settings, and the libraries made from them.

function(shark_glob variable)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/")
  file(GLOB found CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

set(SHARK_SOLVER "${PROJECT_SOURCE_DIR}/core/solve.c")
shark_glob(SHARK_TEXT_SOURCES core/board.c core/parse.c core/scanner.c)
shark_glob(SHARK_FUZZ_SOURCES
  reference/*.c fuzz/*.c fuzz/game/*.c fuzz/sites/*.c fuzz/search/*.c fuzz/mistakes/*.c)
list(FILTER SHARK_FUZZ_SOURCES EXCLUDE REGEX "/entry\\.c$")
shark_glob(SHARK_HARNESS_SOURCES harness/*/*.c)
list(FILTER SHARK_HARNESS_SOURCES EXCLUDE REGEX "/(keeper|add_sites_main)\\.c$")
shark_glob(SHARK_CLI_SOURCES cli/*.c)
set(SHARK_ADDRESS_FLAGS
  -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)

find_package(PkgConfig REQUIRED)
pkg_check_modules(PLUMBING REQUIRED IMPORTED_TARGET glib-2.0>=2.68 jansson uchardet)

# Include paths and warnings for the project's own code. Another core gets neither. Structs are
# often started with their first fields only, and the rest are meant to be zero.
add_library(shark_settings INTERFACE)
target_include_directories(shark_settings INTERFACE core reference fuzz)
target_compile_definitions(shark_settings INTERFACE _GNU_SOURCE)
target_compile_options(shark_settings INTERFACE
  -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wstrict-prototypes
  -Wmissing-prototypes -Wvla -Wno-missing-field-initializers $<$<BOOL:${SHARK_WERROR}>:-Werror>)
target_link_libraries(shark_settings INTERFACE m)

# The stock core's profiles are read by the tools of the clang that built it.
set(stock_clang clang)
if(CLANG)
  file(REAL_PATH "${CLANG}" stock_clang)
endif()

# `name`_fuzz needs libc alone, and `name`_harness is built on it. Neither holds a core.
function(shark_add_libraries name)
  add_library(${name}_fuzz STATIC EXCLUDE_FROM_ALL ${SHARK_TEXT_SOURCES} ${SHARK_FUZZ_SOURCES})
  target_link_libraries(${name}_fuzz PUBLIC shark_settings)
  target_compile_options(${name}_fuzz PUBLIC ${ARGN})
  target_link_options(${name}_fuzz PUBLIC ${ARGN})

  add_library(${name}_harness STATIC EXCLUDE_FROM_ALL ${SHARK_HARNESS_SOURCES})
  target_include_directories(${name}_harness PUBLIC "${PROJECT_SOURCE_DIR}/harness")
  target_compile_definitions(${name}_harness PUBLIC SHARKFUZZ_VERSION="${PROJECT_VERSION}"
    SHARKFUZZ_STOCK_CLANG="${stock_clang}")
  target_link_libraries(${name}_harness PUBLIC ${name}_fuzz PkgConfig::PLUMBING)
endfunction()
