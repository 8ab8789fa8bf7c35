tusk_layer(runtime USES tusk_bytecode)
