tusk_lazy_library(libxml2.so.2 libxml2)
list(APPEND ext_includes /usr/include/libxml2)
