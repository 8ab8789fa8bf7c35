include(${PROJECT_SOURCE_DIR}/cmake/Stubs.cmake)
tusk_stubs(ext_sources)

# Each adds to ext_libraries and ext_sources, and may list in ext_includes the folders that its own files need.
file(GLOB extension_settings CONFIGURE_DEPENDS */libraries.cmake)
foreach(settings ${extension_settings})
  set(ext_includes "")
  include(${settings})
  if(ext_includes)
    cmake_path(GET settings PARENT_PATH folder)
    file(GLOB_RECURSE own_sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(TRANSFORM ext_includes PREPEND -isystem)
    set_source_files_properties(${own_sources} PROPERTIES COMPILE_OPTIONS "${ext_includes}")
  endif()
endforeach()

tusk_layer(ext SOURCES ${ext_sources} USES tusk_jit tusk_serial ${ext_libraries})
tusk_guide(core ctype date json mbstring pcre reflection spl standard)
