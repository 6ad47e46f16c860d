/* Stands in for csmith's runtime, whose table and unused routines would be in every program. */
#include "runner.h"

#include <float.h>
#include <limits.h>
#include <math.h>

#define STATIC static inline
#define FUNC_NAME(name) safe_##name
#define UNDEFINED(value) (value)
#define LOG_INDEX
#define LOG_EXEC
#include <safe_math.h>

#define platform_main_begin()
#define platform_main_end(sum, verbose)
#define crc32_gentab()
#define printf(...)
#define transparent_crc(value, name, verbose) digest(value)
#define transparent_crc_bytes(bytes, count, name, verbose) digest_bytes(bytes, count)
