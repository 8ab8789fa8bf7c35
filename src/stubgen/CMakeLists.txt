tusk_layer(stubgen USES tusk_syntax)

add_executable(stubgen main.cpp)
target_link_libraries(stubgen PRIVATE tusk_stubgen)
set_target_properties(stubgen PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
