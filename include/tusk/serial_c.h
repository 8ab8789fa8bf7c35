/* The C interface of tusk::serial, in libtusk-serial.so. Every function may be called from any thread. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Flags. */
enum { TUSK_SERIAL_SESSION = 1 };

/* The outcome of a call: null only when memory ran out. Release it with tusk_serial_free. */
typedef struct tusk_serial_result tusk_serial_result;

tusk_serial_result* tusk_serial_check(const char* data, size_t size, unsigned flags);
tusk_serial_result* tusk_serial_to_json(const char* data, size_t size, unsigned flags);
tusk_serial_result* tusk_serial_from_json(const char* json, size_t size, unsigned flags);
tusk_serial_result* tusk_serial_repair(const char* data, size_t size, unsigned flags);
tusk_serial_result* tusk_serial_replace(const char* data, size_t size, unsigned flags, const char* old_text,
                                        size_t old_size, const char* new_text, size_t new_size);

/* The message, with the offset, the path and the cause; null after success. */
const char* tusk_serial_error(const tusk_serial_result* result);
/* The offset of the error from 0, or SIZE_MAX if there is none. */
size_t tusk_serial_error_offset(const tusk_serial_result* result);
/* The output, which may hold NUL bytes. Like the other texts, it lives as long as the result. */
const char* tusk_serial_output(const tusk_serial_result* result, size_t* size);
/* What repair changed or replace left alone, a line for each. */
const char* tusk_serial_notes(const tusk_serial_result* result);
void tusk_serial_free(tusk_serial_result* result);

#ifdef __cplusplus
}
#endif
