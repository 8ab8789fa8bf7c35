tusk_layer(embed USES tusk_ext tusk_jit)
