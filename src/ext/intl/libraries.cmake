find_package(ICU REQUIRED COMPONENTS uc i18n)
string(REGEX MATCH "^[0-9]+" icu_major ${ICU_VERSION})
foreach(part uc i18n)
  tusk_lazy_library(libicu${part}.so.${icu_major} libicu${icu_major})
endforeach()
if(TUSK_SANITIZE)
  # This check needs the type information of ICU's classes at link time.
  set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/message_formatter.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)
endif()
