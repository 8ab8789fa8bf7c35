tusk_lazy_library(libsqlite3.so.0 libsqlite3-0)
