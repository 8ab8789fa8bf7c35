tusk_lazy_library(libcrypto.so.3 libssl3 MD5_)
tusk_lazy_library(libssl.so.3 libssl3)
