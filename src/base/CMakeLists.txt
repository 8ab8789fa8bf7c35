tusk_layer(base)
