# This folder also builds alone, with Clang or GCC: cmake -S src/serial -B build-serial
cmake_minimum_required(VERSION 3.25)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
set(numbers ${root}/src/base/numbers.cpp ${root}/src/base/decimal.cpp)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build")
  project(TuskSerial LANGUAGES CXX)
  add_library(tusk_base STATIC ${numbers})
  target_include_directories(tusk_base PUBLIC ${root}/src)
  target_compile_features(tusk_base PUBLIC cxx_std_20)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tusk_serial STATIC ${sources})
add_library(tusk::serial ALIAS tusk_serial)
target_include_directories(tusk_serial PUBLIC ${root}/include)
target_link_libraries(tusk_serial PUBLIC tusk_base)
target_compile_options(tusk_serial PRIVATE -fPIC -fvisibility-inlines-hidden -fno-semantic-interposition)

add_executable(tusk-serial command/main.cpp command/arguments.cpp command/input.cpp)
target_link_libraries(tusk-serial PRIVATE tusk_serial)

# libtusk-serial.so, for other languages. It has its own copy of those files, since base is built for executables.
add_library(tusk_serial_shared SHARED EXCLUDE_FROM_ALL c_api.cpp ${numbers})
target_link_libraries(tusk_serial_shared PRIVATE tusk_serial)
target_compile_options(tusk_serial_shared PRIVATE -fPIC)
set_target_properties(tusk_serial_shared PROPERTIES
  OUTPUT_NAME tusk-serial LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR} LINK_OPTIONS "LINKER:--exclude-libs,ALL")
