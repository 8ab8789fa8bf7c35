# tusk_layer(<name> [SOURCES generated...] [USES libraries...])
# Makes the static library tusk_<name> of every .cpp file under the current folder.
function(tusk_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;USES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(tusk_${name} STATIC ${sources} ${layer_SOURCES})
  target_include_directories(tusk_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_BINARY_DIR}/src)
  target_link_libraries(tusk_${name} PUBLIC ${layer_USES})
  if(TUSK_PRECOMPILE)
    target_precompile_headers(tusk_${name} PRIVATE
      <algorithm> <functional> <memory> <optional> <span> <string> <string_view> <vector>)
  endif()
endfunction()
