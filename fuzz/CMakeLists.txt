# One libFuzzer program for each subject. See "Fuzzing" in docs/command.md and docs/tusk-serial.md.
add_custom_target(fuzzers)

function(tusk_fuzzer name library)
  add_executable(fuzz_${name} ${name}.cpp ${ARGN})
  target_link_libraries(fuzz_${name} PRIVATE ${library})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endfunction()

foreach(name reader repair sql)
  tusk_fuzzer(${name} tusk_serial)
endforeach()

tusk_fuzzer(lexer tusk_syntax)
tusk_fuzzer(parser tusk_syntax)

# The parsers of requests need no engine, so they are built without one.
set(web ${PROJECT_SOURCE_DIR}/src/ext/standard/web)
set(server ${PROJECT_SOURCE_DIR}/src/server)
add_library(request_parsers STATIC ${web}/form_fields.cpp ${web}/multipart.cpp ${server}/files/document_root.cpp
  ${server}/files/media_types.cpp ${server}/protocol/fastcgi_reader.cpp ${server}/protocol/fastcgi_record.cpp
  ${server}/protocol/http_reader.cpp ${server}/protocol/pairs.cpp ${server}/protocol/request.cpp
  ${server}/system/descriptor.cpp)
target_include_directories(request_parsers PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(request_parsers PUBLIC libhttp_parser.a)
foreach(name cookies fastcgi form http multipart)
  tusk_fuzzer(${name} request_parsers)
endforeach()

tusk_stubs(generated)
set_source_files_properties(${generated} PROPERTIES HEADER_FILE_ONLY ON)
tusk_fuzzer(compiler tusk_compiler builtin_tables.cpp ${generated})
target_include_directories(fuzz_compiler PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

tusk_fuzzer(library tusk_ext)
target_compile_definitions(fuzz_library PRIVATE TUSK_FUZZ_SUBJECTS="${CMAKE_CURRENT_SOURCE_DIR}/subjects")
