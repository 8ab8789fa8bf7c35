tusk_layer(compiler USES tusk_runtime tusk_syntax)
tusk_guide(.)
