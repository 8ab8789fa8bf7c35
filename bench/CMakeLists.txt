add_executable(embed-bench embed.cpp)
target_link_libraries(embed-bench PRIVATE tusk_embed)
add_custom_target(bench-embed COMMAND embed-bench USES_TERMINAL)
