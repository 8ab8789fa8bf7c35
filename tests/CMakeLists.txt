# The target `tests` builds what CTest runs; a plain build leaves it out.
add_custom_target(tests)

# One GoogleTest program for each folder of unit/, named after the layer it tests.
find_package(GTest REQUIRED)
file(GLOB layers LIST_DIRECTORIES true CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
foreach(layer IN LISTS layers)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/${layer}/*_test.cpp)
  if(sources)
    add_executable(${layer}_test ${sources})
    target_link_libraries(${layer}_test PRIVATE tusk_${layer} GTest::gtest_main)
    add_dependencies(tests ${layer}_test)
    add_test(NAME unit/${layer} COMMAND ${layer}_test --gtest_brief=1)
  endif()
endforeach()

add_library(tusk_runner STATIC runner/phpt.cpp runner/process.cpp)
target_include_directories(tusk_runner PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tusk_runner PRIVATE pcre2-8)
add_executable(run-phpt runner/main.cpp)
target_link_libraries(run-phpt PRIVATE tusk_runner)
add_dependencies(tests run-phpt)

# One test for each folder that holds .phpt files.
if(TARGET tusk)
  file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} lang/*.phpt ext/*.phpt jit/*.phpt
    renewal/*.phpt)
  list(TRANSFORM folders REPLACE "/[^/]*$" "")
  list(REMOVE_DUPLICATES folders)
  foreach(folder IN LISTS folders)
    # The database drivers are tested against a server of their own.
    set(server "")
    if(folder MATCHES "mysql")
      set(server ${CMAKE_CURRENT_SOURCE_DIR}/with-mariadb)
    elseif(folder MATCHES "pgsql")
      set(server ${CMAKE_CURRENT_SOURCE_DIR}/with-postgresql)
    endif()
    add_test(NAME ${folder}
      COMMAND ${server} $<TARGET_FILE:run-phpt> $<TARGET_FILE:tusk> ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  endforeach()
endif()

add_test(NAME command/tusk-serial COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command/tusk-serial.sh $<TARGET_FILE:tusk-serial>)
add_test(NAME command/code-cache COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command/code-cache.sh $<TARGET_FILE:tusk>)
add_test(NAME jit/random COMMAND tusk ${CMAKE_CURRENT_SOURCE_DIR}/jit/random/compare.php 1 150)
add_test(NAME command/tusk COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command/tusk.sh $<TARGET_FILE:tusk>)

# These need Python and one more program of packages-dev.txt. CTest lists them as disabled where it is missing.
# Further arguments are a command to run the test under.
function(tusk_tool_test folder name program)
  add_test(NAME ${folder}/${name} COMMAND ${ARGN} python3 -B -m unittest ${name}_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set_tests_properties(${folder}/${name} PROPERTIES
    ENVIRONMENT "TUSK=$<TARGET_FILE:tusk>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/runner" TIMEOUT 300)
  find_program(path ${program} NO_CACHE)
  # LeakSanitizer cannot run under a debugger.
  if(NOT path OR (TUSK_SANITIZE AND program STREQUAL gdb))
    set_tests_properties(${folder}/${name} PROPERTIES DISABLED ON)
  endif()
endfunction()
tusk_tool_test(inspect dumps dot)
tusk_tool_test(inspect explorer chromium)
tusk_tool_test(inspect gdb gdb)
tusk_tool_test(inspect profile python3)
foreach(name fastcgi files http isolation requests sites workers)
  tusk_tool_test(server ${name} python3)
endforeach()
tusk_tool_test(server database python3 ${CMAKE_CURRENT_SOURCE_DIR}/with-mariadb)
