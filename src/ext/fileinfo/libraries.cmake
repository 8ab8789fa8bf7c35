tusk_lazy_library(libmagic.so.1 libmagic1)
