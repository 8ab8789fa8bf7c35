tusk_lazy_library(libpq.so.5 libpq5)
