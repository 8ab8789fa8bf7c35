tusk_layer(server USES tusk_ext libevent_core.a libhttp_parser.a)
