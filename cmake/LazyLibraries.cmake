# tusk_lazy_library(<soname> <Debian package> [<prefix of functions that are linked statically>])
# For an extension's libraries.cmake: lets it call the functions of a shared library that is loaded at the first such
# call. See src/runtime/lazy_library.h.
macro(tusk_lazy_library soname package)
  set(stubs ${CMAKE_CURRENT_BINARY_DIR}/${soname}.s)
  if(NOT stubs IN_LIST ext_sources)
    find_file(library_${soname} ${soname} PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE} lib REQUIRED)
    add_custom_command(OUTPUT ${stubs}
      COMMAND ${PROJECT_SOURCE_DIR}/tools/generate-lazy-stubs ${library_${soname}} ${package} ${stubs} ${ARGN}
      DEPENDS ${PROJECT_SOURCE_DIR}/tools/generate-lazy-stubs ${library_${soname}} VERBATIM)
    set_source_files_properties(${stubs} PROPERTIES COMPILE_OPTIONS -Qunused-arguments)
    set_property(GLOBAL APPEND PROPERTY tusk_lazy_packages ${package})
    list(APPEND ext_sources ${stubs})
  endif()
endmacro()
