# What `cmake --install` and `cpack` lay out. The program looks for libexec/sharkfuzz and
# share/sharkfuzz beside its own bin, so those three names are fixed.

include(CMakePackageConfigHelpers)

install(TARGETS sharkfuzz RUNTIME DESTINATION bin)
install(DIRECTORY "${SHARK_TOOLS}" DESTINATION libexec USE_SOURCE_PERMISSIONS
  PATTERN parser-fuzzer EXCLUDE)
install(DIRECTORY corpus harness/subject/runners DESTINATION share/sharkfuzz
  PATTERN ".*" EXCLUDE PATTERN __pycache__ EXCLUDE)
install(FILES packaging/sharkfuzz.1 DESTINATION share/man/man1)
install(FILES packaging/completion.bash DESTINATION share/bash-completion/completions
  RENAME sharkfuzz)
install(FILES LICENSE DESTINATION share/doc/sharkfuzz RENAME copyright)
install(FILES README.md DESTINATION share/doc/sharkfuzz)
install(DIRECTORY docs DESTINATION share/doc/sharkfuzz)

install(TARGETS shark EXPORT shark ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
install(FILES core/shark.h core/shark_board.h DESTINATION include)
install(EXPORT shark NAMESPACE shark:: FILE sharkConfig.cmake DESTINATION lib/cmake/shark)
write_basic_package_version_file(sharkConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
configure_file(packaging/shark.pc.in shark.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/sharkConfigVersion.cmake" DESTINATION lib/cmake/shark)
install(FILES "${PROJECT_BINARY_DIR}/shark.pc" DESTINATION lib/pkgconfig)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The sharkfuzz maintainers")
set(CPACK_PACKAGE_VENDOR "The sharkfuzz maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Fuzzes a fast solver against a naive one under libFuzzer and AFL++,
and finds small counterexamples for solutions in five languages.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# These two tools give the libraries' least versions. Without them, cpack can only name the libraries.
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
find_program(FILE_TOOL file)
if(DPKG_SHLIBDEPS AND FILE_TOOL)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "afl++")
else()
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "afl++, libc6, libgcc-s1, libjansson4, libstdc++6")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "llvm, gcc, g++, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless, nodejs, bash-completion")
include(CPack)
