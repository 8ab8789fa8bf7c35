tusk_lazy_library(libmariadb.so.3 libmariadb3)
