tusk_layer(inspect USES tusk_compiler)
