tusk_layer(vm USES tusk_compiler)
