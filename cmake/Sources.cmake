# The source lists and compiler settings that every build shares.

function(shark_glob variable)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/")
  file(GLOB found CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

set(SHARK_SOLVER "${PROJECT_SOURCE_DIR}/core/solve.c")
shark_glob(SHARK_TEXT_SOURCES core/board.c core/parse.c core/scanner.c)
shark_glob(SHARK_HARNESS_SOURCES
  reference/*.c fuzz/*.c fuzz/game/*.c fuzz/search/*.c fuzz/target/tally.c)
set(SHARK_TARGET_DIR "${PROJECT_SOURCE_DIR}/fuzz/target")
set(SHARK_ADDRESS_FLAGS
  -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)

# Include paths and warnings for the project's own code. Another core gets neither.
add_library(shark_settings INTERFACE)
target_include_directories(shark_settings INTERFACE core reference fuzz)
target_compile_definitions(shark_settings INTERFACE _GNU_SOURCE)
target_compile_options(shark_settings INTERFACE
  -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wstrict-prototypes
  -Wmissing-prototypes -Wvla $<$<BOOL:${SHARK_WERROR}>:-Werror>)
target_link_libraries(shark_settings INTERFACE m)

# All of the harness but the core, compiled with the given flags.
function(shark_add_harness name)
  add_library(${name} STATIC ${SHARK_TEXT_SOURCES} ${SHARK_HARNESS_SOURCES})
  target_link_libraries(${name} PUBLIC shark_settings)
  target_compile_options(${name} PRIVATE ${ARGN})
endfunction()
