# tusk_stubs(<out-var>)
# Generates a header for each src/ext/<extension>/<family>.stub.php, and one registry; see src/runtime/builtin.h.
# Sets <out-var> to the generated files, to be sources of a target in the current folder.
function(tusk_stubs out_var)
  set(source_dir ${PROJECT_SOURCE_DIR}/src/ext)
  set(output_dir ${CMAKE_CURRENT_BINARY_DIR})
  file(GLOB_RECURSE stubs CONFIGURE_DEPENDS RELATIVE ${source_dir} ${source_dir}/*.stub.php)
  list(TRANSFORM stubs PREPEND ${source_dir}/ OUTPUT_VARIABLE inputs)
  list(TRANSFORM stubs PREPEND ${output_dir}/ OUTPUT_VARIABLE outputs)
  list(TRANSFORM outputs REPLACE "\\.php$" ".h")
  list(APPEND outputs ${output_dir}/registry.cpp)

  # stubgen leaves unchanged files untouched, so that editing one stub recompiles one family.
  add_custom_command(OUTPUT ${outputs}
    COMMAND stubgen ${source_dir} ${output_dir} ${stubs}
    DEPENDS stubgen ${inputs}
    COMMENT "Generating the tables of builtins" VERBATIM)
  set(${out_var} ${outputs} PARENT_SCOPE)
endfunction()
