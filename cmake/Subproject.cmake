# Tusk under FetchContent or add_subdirectory. The engine needs Clang and its own flags, whatever the host project
# uses, so it is built apart and installed into the build tree; the targets are then those of find_package(Tusk).
include(ExternalProject)

set(tusk_stage ${CMAKE_CURRENT_BINARY_DIR}/stage)
set(TUSK_PRECOMPILE ON CACHE BOOL "Precompile the standard headers")

# A fetched copy builds in its own folder as any checkout does, which lets ccache share their objects.
cmake_path(IS_PREFIX CMAKE_BINARY_DIR ${CMAKE_CURRENT_SOURCE_DIR} is_fetched)
set(build ${CMAKE_CURRENT_BINARY_DIR}/build)
if(is_fetched)
  set(build ${CMAKE_CURRENT_SOURCE_DIR}/build)
endif()

ExternalProject_Add(tusk_engine
  SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}
  BINARY_DIR ${build}
  CONFIGURE_COMMAND ${CMAKE_COMMAND} -S <SOURCE_DIR> -B <BINARY_DIR> --preset release
    -DTUSK_TESTS=OFF -DTUSK_PRECOMPILE=${TUSK_PRECOMPILE}
  BUILD_COMMAND ${CMAKE_COMMAND} --build <BINARY_DIR>
  # The byproducts are made by the next step, but CMake 3.25 can only declare them here.
  BUILD_BYPRODUCTS ${tusk_stage}/lib/libtusk.a ${tusk_stage}/lib/libtusk-serial.a
  INSTALL_COMMAND ${CMAKE_COMMAND} --install <BINARY_DIR> --prefix ${tusk_stage}
  USES_TERMINAL_BUILD ON
  LOG_INSTALL ON)

file(MAKE_DIRECTORY ${tusk_stage}/include)
include(${CMAKE_CURRENT_LIST_DIR}/TuskConfig.cmake)
foreach(target tusk serial command serial_command)
  add_dependencies(Tusk::${target} tusk_engine)
endforeach()
