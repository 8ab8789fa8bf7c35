# Profile-guided and link-time optimisation of a release build. See "Building for speed" in docs/performance.md.
option(TUSK_TRAINING "Build a tusk that records a profile, as tools/train-profile does" OFF)

set(tusk_profile ${PROJECT_SOURCE_DIR}/profile/tusk.profdata)
# Without this, the profile of a static function would name the folder that it was built in.
set(tusk_guided_flags -ffunction-sections -mllvm=-static-func-full-module-prefix=false)
set(tusk_link_time_flags "")

if(NOT CMAKE_BUILD_TYPE STREQUAL Release)
  set(tusk_guided_flags "")
elseif(TUSK_TRAINING)
  list(APPEND tusk_guided_flags -fprofile-generate)
  add_link_options(-fprofile-generate)
else()
  # What training has seldom run is laid out apart, but is not made slower to save space. A function that has changed
  # since is compiled as if there were no profile.
  set(cold_code_flags -pgso=false -inline-cold-callsite-threshold=100 -inlinecold-threshold=100)
  list(TRANSFORM cold_code_flags PREPEND -mllvm= OUTPUT_VARIABLE for_compiler)
  list(TRANSFORM cold_code_flags PREPEND LINKER:-mllvm= OUTPUT_VARIABLE for_linker)
  list(APPEND tusk_guided_flags -fprofile-use=${tusk_profile} -fsplit-machine-functions -Wno-backend-plugin
    ${for_compiler})
  set(tusk_link_time_flags -flto=thin)
  add_link_options(${for_linker} LINKER:-mllvm=-enable-split-machine-functions LINKER:-z,keep-text-section-prefix
    LINKER:--thinlto-cache-dir=${PROJECT_BINARY_DIR}/lto-cache LINKER:--thinlto-cache-policy=cache_size_bytes=200m)
endif()

# tusk_guide(<folders>...): compiles their files by the profile. It is for what applications spend their time in.
function(tusk_guide)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS ${tusk_guided_flags})
  if(tusk_link_time_flags)
    set_property(SOURCE ${sources} APPEND PROPERTY OBJECT_DEPENDS ${tusk_profile})
  endif()
endfunction()
