list(APPEND ext_libraries libunistring.a)
