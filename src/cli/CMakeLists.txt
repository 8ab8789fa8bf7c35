# libedit needs libbsd, which must not replace functions of the C library; hence the `c` before it.
tusk_layer(cli USES tusk_server tusk_ext tusk_jit tusk_inspect libedit.a libtinfo.a c libbsd.a)

add_executable(tusk main.cpp)
target_link_libraries(tusk PRIVATE tusk_cli)
if(NOT TUSK_SANITIZE)
  # Loading and relocating the shared C++ library would take longer than the rest of start-up.
  target_link_options(tusk PRIVATE -static-libstdc++ -static-libgcc)
endif()
if(TUSK_TRAINING)
  target_compile_definitions(tusk PRIVATE TUSK_TRAINING)
endif()
