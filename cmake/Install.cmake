# What `cmake --install` and `cpack` lay out. The program looks for libexec/sharkfuzz and
# share/sharkfuzz beside its own bin, so those three names are fixed.

include(CMakePackageConfigHelpers)

set(SHARK_MAINTAINER "The sharkfuzz maintainers <maintainers@sharkfuzz.invalid>" CACHE STRING
  "Whom the .deb names; whoever publishes one sets this")
string(TIMESTAMP SHARK_DATE "%a, %d %b %Y 00:00:00 +0000" UTC)

install(TARGETS sharkfuzz RUNTIME DESTINATION bin)
install(DIRECTORY "${SHARK_TOOLS}" DESTINATION libexec USE_SOURCE_PERMISSIONS
  PATTERN parser-fuzzer EXCLUDE)
install(FILES harness/corpus/own_frame.gdb DESTINATION share/sharkfuzz)
install(FILES "${SHARK_SOLVER}" DESTINATION share/sharkfuzz/core)
install(DIRECTORY corpus $<$<BOOL:${SHARK_WITH_JUDGE}>:${PROJECT_SOURCE_DIR}/judge/runners>
  DESTINATION share/sharkfuzz
  PATTERN ".*" EXCLUDE PATTERN __pycache__ EXCLUDE)
install(FILES ${SHARK_CORE_HEADERS} DESTINATION share/sharkfuzz/include)

# Debian wants these two compressed, with no date in them.
function(shark_install_compressed source name destination)
  add_custom_command(OUTPUT ${name} COMMAND gzip -9nc "${source}" > ${name} DEPENDS "${source}")
  add_custom_target(compressed-${name} ALL DEPENDS ${name})
  install(FILES "${PROJECT_BINARY_DIR}/${name}" DESTINATION ${destination})
endfunction()
configure_file(packaging/changelog.in changelog @ONLY)
shark_install_compressed("${PROJECT_SOURCE_DIR}/packaging/sharkfuzz.1" sharkfuzz.1.gz share/man/man1)
shark_install_compressed("${PROJECT_BINARY_DIR}/changelog" changelog.gz share/doc/sharkfuzz)
install(FILES packaging/lintian-overrides DESTINATION share/lintian/overrides RENAME sharkfuzz)
install(FILES packaging/completion.bash DESTINATION share/bash-completion/completions
  RENAME sharkfuzz)
install(FILES LICENSE DESTINATION share/doc/sharkfuzz RENAME copyright)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/sharkfuzz)
install(DIRECTORY docs DESTINATION share/doc/sharkfuzz PATTERN example EXCLUDE)
install(DIRECTORY docs/example DESTINATION share/doc/sharkfuzz)

install(TARGETS shark EXPORT shark ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
install(FILES core/shark.h core/shark_board.h DESTINATION include)
install(EXPORT shark NAMESPACE shark:: FILE sharkTargets.cmake DESTINATION lib/cmake/shark)
install(FILES cmake/sharkConfig.cmake DESTINATION lib/cmake/shark)
write_basic_package_version_file(sharkConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
configure_file(packaging/shark.pc.in shark.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/sharkConfigVersion.cmake" DESTINATION lib/cmake/shark)
install(FILES "${PROJECT_BINARY_DIR}/shark.pc" DESTINATION lib/pkgconfig)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "${SHARK_MAINTAINER}")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_VENDOR "The sharkfuzz maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Fuzzes a fast solver against a naive one under libFuzzer and AFL++,
and finds small counterexamples for solutions in ten languages.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# A target works only under the afl-fuzz of about the release that built it.
set(afl afl++)
execute_process(COMMAND dpkg-query --show "--showformat=\${Version}" afl++
  OUTPUT_VARIABLE afl_version ERROR_QUIET)
if(afl_version MATCHES "^([0-9]+)\\.([0-9]+)")
  math(EXPR next_minor "1${CMAKE_MATCH_2} + 1")
  string(SUBSTRING ${next_minor} 1 -1 next_minor)
  set(afl "afl++ (>= ${CMAKE_MATCH_0}), afl++ (<< ${CMAKE_MATCH_1}.${next_minor})")
endif()
execute_process(COMMAND "${LLVM_CONFIG}" --version OUTPUT_VARIABLE llvm_version)
string(REGEX MATCH "^[0-9]+" llvm_version "${llvm_version}")
# These two tools give the libraries' least versions. Without them, cpack can only name the libraries.
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
find_program(FILE_TOOL file)
if(DPKG_SHLIBDEPS AND FILE_TOOL)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "${afl}")
else()
  set(CPACK_DEBIAN_PACKAGE_DEPENDS 
    "${afl}, libc6, libgcc-s1, libglib2.0-0, libjansson4, libstdc++6, libllvm${llvm_version}")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang, clang-${llvm_version}, libclang-rt-dev, llvm, gcc, g++, gdb, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless, nodejs, pypy3, rustc, golang-go, kotlin, mono-mcs, bash-completion")
include(CPack)
