# The parts of a fuzz target: the drivers, each one object that holds all of a program but the code
# under test, and the compiler that adds sites. ClusterFuzzLite's build uses these too.

shark_glob(fuzz_headers core/*.h reference/*.h fuzz/*.h fuzz/*/*.h harness/probe/*.h)
set(by_clang "${CLANG}" -std=c11 -g -fPIC -D_GNU_SOURCE -Icore -Ireference -Ifuzz -Iharness)
# MSan takes memory that uninstrumented code wrote for uninitialized.
set(under_msan ${by_clang} -O1 -fsanitize=memory -fno-sanitize-link-runtime -DSHARK_UNDER_MSAN)
file(MAKE_DIRECTORY "${SHARK_TOOLS}/drivers")
add_custom_target(drivers ALL)

# Makes libexec/sharkfuzz/`path` with that command, as the target part-`name`.
macro(shark_add_part name path)
  add_custom_command(OUTPUT "${SHARK_TOOLS}/${path}" ${ARGN} ${fuzz_headers}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(part-${name} DEPENDS "${SHARK_TOOLS}/${path}")
  add_dependencies(drivers part-${name})
  set_property(GLOBAL APPEND PROPERTY shark_parts "${SHARK_TOOLS}/${path}")
endmacro()

# Every name is hidden that a solution might use for itself.
function(shark_add_driver name)
  set(object "${SHARK_TOOLS}/drivers/${name}.o")
  if(name MATCHES "-memory$")
    set(inputs ${ARGN} "${PROJECT_BINARY_DIR}/memory_fuzz.o")
    set(link ${under_msan} ${inputs})
    list(APPEND inputs memory_fuzz)
  else()
    add_library(driver-${name} OBJECT ${ARGN})
    target_link_libraries(driver-${name} PRIVATE shark_settings)
    target_compile_options(driver-${name} PRIVATE -g -O2)
    set(inputs $<TARGET_OBJECTS:driver-${name}> driver-${name} shark_fuzz)
    set(link "${CMAKE_C_COMPILER}" $<TARGET_OBJECTS:driver-${name}> $<TARGET_FILE:shark_fuzz>)
  endif()
  shark_add_part(${name} drivers/${name}.o COMMAND ${link} -r -nostdlib -o "${object}"
    COMMAND "${CMAKE_OBJCOPY}" -w -G main -G LLVMFuzzer* -G __* -G shark_* "${object}"
    DEPENDS ${inputs})
endfunction()

# An engine sees the edges of the sanitized core and these, and no others.
function(shark_add_feature_edges name)
  shark_add_part(${name}-edges drivers/${name}-edges.o
    COMMAND "${CMAKE_COMMAND}" -E env AFL_QUIET=1 AFL_DONT_OPTIMIZE=1
      ${ARGN} -O0 -g0 -c fuzz/feature_edges.c -o "${SHARK_TOOLS}/drivers/${name}-edges.o"
    DEPENDS fuzz/feature_edges.c)
endfunction()

add_custom_command(OUTPUT memory_fuzz.o
  COMMAND ${under_msan} ${SHARK_TEXT_SOURCES} ${SHARK_FUZZ_SOURCES} -r -nostdlib
    -o "${PROJECT_BINARY_DIR}/memory_fuzz.o"
  DEPENDS ${SHARK_TEXT_SOURCES} ${SHARK_FUZZ_SOURCES} ${fuzz_headers}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
add_custom_target(memory_fuzz DEPENDS memory_fuzz.o)

set(engine fuzz/entry.c fuzz/plan.c fuzz/feedback.c fuzz/job.c)
set(counters -fsanitize-coverage=inline-8bit-counters,pc-table)
foreach(name libfuzzer libfuzzer-memory)
  shark_add_driver(${name} ${engine} fuzz/mutator.c fuzz/libfuzzer_hooks.c)
endforeach()
shark_add_feature_edges(libfuzzer ${by_clang} ${counters})
shark_add_feature_edges(libfuzzer-memory ${by_clang} ${counters} -fsanitize=memory)
if(AFL_CLANG)
  shark_add_driver(afl ${engine} fuzz/afl_hooks.c)
  shark_add_feature_edges(afl "${AFL_CLANG}" -fPIC -Icore -Ifuzz)
endif()

# The IR is read by the LLVM of that very clang.
get_filename_component(llvm_bin "${real_clang}" DIRECTORY)
find_program(LLVM_CONFIG llvm-config HINTS "${llvm_bin}" REQUIRED)
execute_process(COMMAND "${LLVM_CONFIG}" --includedir OUTPUT_VARIABLE llvm_headers
  OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND "${LLVM_CONFIG}" --ldflags --system-libs --libs bitreader bitwriter linker passes
  OUTPUT_VARIABLE llvm_libraries)
execute_process(COMMAND "${LLVM_CONFIG}" --libdir OUTPUT_VARIABLE llvm_library_folder
  OUTPUT_STRIP_TRAILING_WHITESPACE)
separate_arguments(llvm_libraries UNIX_COMMAND "${llvm_libraries}")
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)
shark_glob(site_sources harness/sites/*.c)
add_executable(clang-with-sites ${site_sources})
target_include_directories(clang-with-sites SYSTEM PRIVATE "${llvm_headers}")
target_link_libraries(clang-with-sites PRIVATE shark_settings PkgConfig::GLIB ${llvm_libraries} stdc++)
# An LLVM from outside the distribution is not on the loader's path.
set_target_properties(clang-with-sites PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${SHARK_TOOLS}"
  BUILD_RPATH "${llvm_library_folder}")
shark_add_part(sites hooks.bc
  COMMAND ${by_clang} -O2 -g0 -c -emit-llvm fuzz/sites/hooks.c -o "${SHARK_TOOLS}/hooks.bc"
  DEPENDS clang-with-sites fuzz/sites/hooks.c)
