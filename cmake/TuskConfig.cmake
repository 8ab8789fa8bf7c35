# find_package(Tusk) gives the libraries Tusk::tusk and Tusk::serial, and the programs Tusk::command and
# Tusk::serial_command.
if(TARGET Tusk::tusk)
  return()
endif()

block()
  if(NOT tusk_stage)
    get_filename_component(tusk_stage "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  endif()

  add_library(Tusk::tusk STATIC IMPORTED GLOBAL)
  add_library(Tusk::serial STATIC IMPORTED GLOBAL)
  add_executable(Tusk::command IMPORTED GLOBAL)
  add_executable(Tusk::serial_command IMPORTED GLOBAL)
  set_target_properties(Tusk::tusk Tusk::serial PROPERTIES
    IMPORTED_LINK_INTERFACE_LANGUAGES CXX
    INTERFACE_COMPILE_FEATURES cxx_std_20
    INTERFACE_INCLUDE_DIRECTORIES "${tusk_stage}/include")
  set_target_properties(Tusk::tusk PROPERTIES
    IMPORTED_LOCATION "${tusk_stage}/lib/libtusk.a" INTERFACE_LINK_OPTIONS -pthread)
  set_target_properties(Tusk::serial PROPERTIES IMPORTED_LOCATION "${tusk_stage}/lib/libtusk-serial.a")
  set_target_properties(Tusk::command PROPERTIES IMPORTED_LOCATION "${tusk_stage}/bin/tusk")
  set_target_properties(Tusk::serial_command PROPERTIES IMPORTED_LOCATION "${tusk_stage}/bin/tusk-serial")
endblock()
