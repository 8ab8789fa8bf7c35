list(APPEND ext_libraries libpcre2-8.a)
