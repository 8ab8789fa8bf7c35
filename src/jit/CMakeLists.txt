tusk_layer(jit USES tusk_vm libasmjit.a)
target_compile_definitions(tusk_jit PRIVATE ASMJIT_STATIC)
tusk_guide(.)
target_compile_options(tusk_jit PRIVATE ${tusk_link_time_flags})
