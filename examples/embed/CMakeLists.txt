# cmake -S examples/embed -B build-embed [-DCMAKE_PREFIX_PATH=<where Tusk is installed>]
cmake_minimum_required(VERSION 3.25)
project(Embed LANGUAGES CXX)

set(TUSK_REPOSITORY "" CACHE STRING "A git URL to build Tusk from, in place of an installed one")
set(TUSK_REVISION main CACHE STRING "Its branch, tag or commit")
if(TUSK_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(Tusk GIT_REPOSITORY ${TUSK_REPOSITORY} GIT_TAG ${TUSK_REVISION})
  FetchContent_MakeAvailable(Tusk)
else()
  find_package(Tusk REQUIRED)
endif()

add_executable(embed embed.cpp)
target_link_libraries(embed PRIVATE Tusk::tusk)
