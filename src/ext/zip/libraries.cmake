tusk_lazy_library(libzip.so.4 libzip4)
