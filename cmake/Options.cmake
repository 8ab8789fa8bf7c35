option(TUSK_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TUSK_FUZZ "Build the libFuzzer programs in fuzz/" OFF)
option(TUSK_TESTS "Offer the targets of tests/ and bench/" ON)
option(TUSK_PRECOMPILE "Precompile the standard headers" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

add_compile_options(-Wall -Wextra -Werror -fno-strict-aliasing -fno-math-errno -ffp-contract=off)
add_link_options(-Wl,--gc-sections)
# An embedding host may be position-independent.
add_compile_options(-fPIE)

if(TUSK_SANITIZE)
  add_compile_definitions(TUSK_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
else()
  # Constant tables need no relocation at a fixed address, which keeps start-up independent of their size.
  add_link_options(-no-pie)
endif()

if(TUSK_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
