tusk_layer(runtime USES tusk_bytecode)
tusk_guide(.)
target_compile_options(tusk_runtime PRIVATE ${tusk_link_time_flags})
