tusk_lazy_library(libgmp.so.10 libgmp10)
