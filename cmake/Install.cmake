# `cmake --install`, and the packages that CPack makes of the same files. Nothing installed names its prefix.

# tusk_sealed_library(<name> <target> <patterns of public symbols>...)
# Makes lib<name>.a of a target and all that it uses. Only the public symbols stay visible, so a host needs no other
# library to link it, and can have its own zlib or OpenSSL.
function(tusk_sealed_library name target)
  set(folder ${PROJECT_BINARY_DIR}/sealed)
  file(CONFIGURE OUTPUT ${folder}/empty.cpp CONTENT "")
  add_executable(${target}_whole EXCLUDE_FROM_ALL ${folder}/empty.cpp)
  target_link_libraries(${target}_whole PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,${target}>)
  set_target_properties(${target}_whole PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${folder} SUFFIX .o LINK_OPTIONS "-r;-nostdlib;LINKER:--force-group-allocation")

  set(archive ${PROJECT_BINARY_DIR}/lib${name}.a)
  list(TRANSFORM ARGN PREPEND --keep-global-symbol= OUTPUT_VARIABLE public)
  add_custom_command(OUTPUT ${archive}
    COMMAND ${CMAKE_OBJCOPY} --wildcard ${public} --remove-section=.llvm_addrsig ${target}_whole.o ${name}.o
    COMMAND ${CMAKE_AR} rcs ${archive} ${name}.o
    DEPENDS ${target}_whole WORKING_DIRECTORY ${folder} VERBATIM)
  add_custom_target(${target}_sealed ALL DEPENDS ${archive})
  install(FILES ${archive} DESTINATION lib)
endfunction()

# A sanitizer's runtime cannot be sealed in.
if(TUSK_SANITIZE OR CMAKE_CXX_FLAGS_DEBUG MATCHES sanitize)
  return()
endif()

tusk_sealed_library(tusk tusk_embed _ZN4tusk5embed* _ZNK4tusk5embed* _ZT?N4tusk5embed*)
tusk_sealed_library(tusk-serial tusk_serial *4tusk6serial* tusk_serial_*)
set_target_properties(tusk_serial_shared PROPERTIES EXCLUDE_FROM_ALL OFF)

install(TARGETS tusk tusk-serial tusk_serial_shared RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY include/tusk DESTINATION include)
install(DIRECTORY docs/ DESTINATION share/doc/tusk PATTERN man EXCLUDE)
install(DIRECTORY examples DESTINATION share/doc/tusk)
install(FILES LICENSE DESTINATION share/doc/tusk RENAME copyright)
foreach(page tusk.1 tusk-serial.1)
  add_custom_command(OUTPUT ${page}.gz
    COMMAND gzip -9nc ${PROJECT_SOURCE_DIR}/docs/man/${page} > ${page}.gz DEPENDS docs/man/${page} VERBATIM)
  add_custom_target(man-${page} ALL DEPENDS ${page}.gz)
  install(FILES ${PROJECT_BINARY_DIR}/${page}.gz DESTINATION share/man/man1)
endforeach()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(TuskConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/TuskConfig.cmake ${PROJECT_BINARY_DIR}/TuskConfigVersion.cmake DESTINATION lib/cmake/Tusk)

function(tusk_pkg_config name description)
  configure_file(cmake/library.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()
tusk_pkg_config(tusk "A PHP 8.5 engine to embed in C++20 programs")
tusk_pkg_config(tusk-serial "Reads, writes and repairs PHP's serialize format")

# GDB looks for <binary>-gdb.py beside the binary, and under its own folder, which it trusts without being told.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/tools/gdb/tusk-gdb.py ${PROJECT_BINARY_DIR}/tusk-gdb.py SYMBOLIC)
install(DIRECTORY tools/gdb DESTINATION share/tusk PATTERN __pycache__ EXCLUDE)
install(CODE [[
  set(root "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
  set(folder "${root}/bin")
  if(CMAKE_INSTALL_PREFIX MATCHES "^/usr$|/DEB/[^/]+/usr$")
    set(folder "${root}/share/gdb/auto-load/usr/bin")
  endif()
  file(MAKE_DIRECTORY "${folder}")
  file(RELATIVE_PATH script "${folder}" "${root}/share/tusk/gdb/tusk-gdb.py")
  file(CREATE_LINK "${script}" "${folder}/tusk-gdb.py" SYMBOLIC)
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${folder}/tusk-gdb.py")
]])

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME tusk)
set(CPACK_PACKAGE_FILE_NAME tusk-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Tusk project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "PHP 8.5 engine")
set(CPACK_PACKAGE_DESCRIPTION "The tusk command takes the place of php. This package also has tusk-serial,
the libraries and headers for embedding both, and support for GDB.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION php)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Their extensions are announced whether or not they are installed, so they are not merely recommended.
get_property(lazy_packages GLOBAL PROPERTY tusk_lazy_packages)
list(REMOVE_DUPLICATES lazy_packages)
list(JOIN lazy_packages ", " lazy_packages)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "tzdata, ${lazy_packages}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gdb, graphviz")
include(CPack)
