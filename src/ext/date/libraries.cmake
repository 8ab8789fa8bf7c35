# Abseil's copy of cctz reads tzdata; Debian has no static build of cctz itself.
list(APPEND ext_libraries libabsl_time.a libabsl_time_zone.a libabsl_civil_time.a libabsl_int128.a libabsl_strings.a)
