#ifndef SPLIT_H
#define SPLIT_H

#include "support.h"

#if __has_include("kage_freertos.h")
#include "kage_freertos.h"
#define PROTECTED 1
#endif

void report(const char *what, uint32_t value);

void finish_before_start(void);

#endif
