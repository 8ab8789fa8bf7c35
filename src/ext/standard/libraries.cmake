list(APPEND ext_libraries libargon2.a libcrypt.a libnettle.a libdeflate.a libhttp_parser.a libz.a)

set(ini_lexer ${CMAKE_CURRENT_BINARY_DIR}/ini_lexer.cpp)
add_custom_command(OUTPUT ${ini_lexer}
  COMMAND ${RE2C} -W -Werror --no-debug-info --no-generation-date -o ${ini_lexer} standard/ini/lexer.re
  DEPENDS standard/ini/lexer.re WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
list(APPEND ext_sources ${ini_lexer})
list(APPEND ext_libraries liburing.a)
