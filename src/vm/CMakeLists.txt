tusk_layer(vm USES tusk_compiler libboost_context.a)
