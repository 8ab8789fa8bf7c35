list(APPEND ext_libraries libnettle.a libmhash.a libxxhash.a libdeflate.a)
