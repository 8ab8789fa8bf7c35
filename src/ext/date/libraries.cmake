# Abseil's copy of cctz reads tzdata; Debian has no static build of cctz itself.
list(APPEND ext_libraries libabsl_time.a libabsl_time_zone.a libabsl_civil_time.a libabsl_int128.a libabsl_strings.a)

set(date_grammar ${CMAKE_CURRENT_BINARY_DIR}/date_grammar.cpp)
add_custom_command(OUTPUT ${date_grammar}
  COMMAND ${RE2C} -W -Werror --no-debug-info --no-generation-date -o ${date_grammar} date/grammar.re
  DEPENDS date/grammar.re WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
list(APPEND ext_sources ${date_grammar})
