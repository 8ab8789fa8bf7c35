tusk_lazy_library(liburiparser.so.1 liburiparser1)
