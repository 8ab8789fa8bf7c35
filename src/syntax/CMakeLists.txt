find_program(RE2C re2c REQUIRED)
find_program(BISON bison REQUIRED)

# Paths relative to the sources keep the generated files the same in every checkout.
set(lexer ${CMAKE_CURRENT_BINARY_DIR}/lexer_code.cpp)
add_custom_command(OUTPUT ${lexer}
  COMMAND ${RE2C} -W -Werror --no-debug-info --no-generation-date -o ${lexer} lexer_code.re
  DEPENDS lexer_code.re WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)

set(grammar ${CMAKE_CURRENT_BINARY_DIR}/grammar.cpp)
add_custom_command(OUTPUT ${grammar}
  COMMAND ${BISON} -Wall -Werror --no-lines -o ${grammar} grammar.y
  DEPENDS grammar.y WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
# Bison's skeleton has variables and labels that only error recovery uses.
set_source_files_properties(${grammar} PROPERTIES COMPILE_OPTIONS "-Wno-unused-but-set-variable;-Wno-unused-label")

tusk_layer(syntax SOURCES ${lexer} ${grammar} USES tusk_base)
tusk_guide(.)
