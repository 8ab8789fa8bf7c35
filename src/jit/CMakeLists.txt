tusk_layer(jit USES tusk_vm libasmjit.a)
target_compile_definitions(tusk_jit PRIVATE ASMJIT_STATIC)
