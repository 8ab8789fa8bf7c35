tusk_layer(base)
tusk_guide(.)
