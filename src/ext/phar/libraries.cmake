tusk_lazy_library(libbz2.so.1.0 libbz2-1.0)
