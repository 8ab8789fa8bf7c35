list(APPEND ext_libraries libargon2.a libcrypt.a libnettle.a libz.a)
