cmake_minimum_required(VERSION 3.25)
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  include(cmake/Subproject.cmake)
  return()
endif()
project(Tusk VERSION 0.1.0 LANGUAGES CXX ASM)

include(cmake/Options.cmake)
include(cmake/Layers.cmake)
include(cmake/LazyLibraries.cmake)
include(cmake/Stubs.cmake)

# In dependency order: a layer includes only those before it.
foreach(layer base syntax stubgen serial bytecode runtime compiler vm jit inspect ext embed server cli)
  if(EXISTS ${PROJECT_SOURCE_DIR}/src/${layer}/CMakeLists.txt)
    add_subdirectory(src/${layer})
  endif()
endforeach()

include(cmake/Install.cmake)

if(TUSK_TESTS)
  enable_testing()
  add_subdirectory(tests EXCLUDE_FROM_ALL)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
if(TUSK_FUZZ)
  add_subdirectory(fuzz)
endif()
