tusk_lazy_library(libcurl.so.4 libcurl4)
