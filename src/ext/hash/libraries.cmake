list(APPEND ext_libraries libnettle.a libmd.a libmhash.a libxxhash.a libdeflate.a)
