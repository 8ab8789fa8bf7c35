list(APPEND ext_libraries libnettle.a libxxhash.a libz.a)
