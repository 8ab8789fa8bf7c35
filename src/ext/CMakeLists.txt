include(${PROJECT_SOURCE_DIR}/cmake/Stubs.cmake)
tusk_stubs(ext_sources)

# Each adds to ext_libraries, and may add to ext_sources.
file(GLOB extension_settings CONFIGURE_DEPENDS */libraries.cmake)
foreach(settings ${extension_settings})
  include(${settings})
endforeach()

tusk_layer(ext SOURCES ${ext_sources} USES tusk_vm tusk_serial ${ext_libraries})
