tusk_layer(vm USES tusk_compiler libboost_context.a)
tusk_guide(.)
target_compile_options(tusk_vm PRIVATE ${tusk_link_time_flags})
