list(APPEND ext_libraries libnettle.a libcrypto.a libmhash.a libxxhash.a libdeflate.a)
