/* The conformance suite prints each value that it checks, so two builds can be compared whole. */
#ifndef CONFORMANCE_H
#define CONFORMANCE_H

#include "support.h"

#define EQUAL(found, expected) observe(#found, (long)(found), (long)(expected))
#define TRUE(condition) observe(#condition, !!(condition), 1)

void observe(const char *what, long found, long expected);

/* Tasks note letters as they run, and ORDER checks and clears the sequence. */
void note(char letter);
#define ORDER(expected) check_order(expected)
void check_order(const char *expected);

/* Starts on a fresh tick, so that the next one doesn't fall within a measurement. */
TickType_t next_tick(void);

extern void (*volatile on_tick)(void);
extern volatile uint32_t idle_calls, failed_allocations, switches_in, switches_out;

void before_start(void);
void check_tasks(void);
void check_time(void);
void check_reports(void);
void check_notifications(void);
void check_queues(void);
void check_mutexes(void);
void check_events(void);
void check_objects(void);

#endif
