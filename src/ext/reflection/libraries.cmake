list(APPEND ext_libraries libnettle.a)
