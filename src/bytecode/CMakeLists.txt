tusk_layer(bytecode USES tusk_base)
