# The explorer's three files become one string.
foreach(part css js html)
  file(READ explorer/page.${part} ${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS explorer/page.${part})
endforeach()
string(CONFIGURE "${html}" html @ONLY)
file(CONFIGURE OUTPUT explorer_page.h @ONLY CONTENT [[
#pragma once

#include <string_view>

inline constexpr std::string_view kExplorerPage = R"page(@html@)page";
]])

tusk_layer(inspect USES tusk_vm)

# The one file with debugging information, which the GDB scripts read.
set_source_files_properties(debug_types.cpp PROPERTIES
  COMPILE_OPTIONS "-g;-fstandalone-debug;-fdebug-compilation-dir=.;-ffile-prefix-map=${PROJECT_SOURCE_DIR}=."
  SKIP_PRECOMPILE_HEADERS ON)
target_link_options(tusk_inspect INTERFACE LINKER:--undefined=tusk_debug_types)

add_custom_target(lexer-automaton
  COMMAND ${PROJECT_SOURCE_DIR}/tools/draw-lexer ${RE2C} ${PROJECT_SOURCE_DIR}/src/syntax/lexer_code.re
    ${PROJECT_BINARY_DIR}/lexer-automaton
  VERBATIM)
