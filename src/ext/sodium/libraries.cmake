tusk_lazy_library(libsodium.so.23 libsodium23)
