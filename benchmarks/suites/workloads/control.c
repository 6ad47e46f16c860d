/* A motor's speed and current loops, in single precision, with their state in structures. */
#include "workloads.h"

#include <math.h>

#define STEP 0.001f

typedef struct {
  float proportional, integral, limit, sum;
} controller;

typedef struct {
  float b0, b1, b2, a1, a2, z1, z2;
} biquad;

typedef struct {
  float current, speed, angle;
} motor;

/* As if each were in a library of its own. */
#define SEPARATE __attribute__((noinline))

SEPARATE static float regulate(controller *c, float error) {
  float output = c->proportional * error + c->sum;
  if (fabsf(output) > c->limit) {
    return copysignf(c->limit, output);
  }
  c->sum += c->integral * error * STEP;
  return output;
}

SEPARATE static float filter(biquad *f, float input) {
  float output = f->b0 * input + f->z1;
  f->z1 = f->b1 * input - f->a1 * output + f->z2;
  f->z2 = f->b2 * input - f->a2 * output;
  return output;
}

SEPARATE static void drive(motor *m, float volts) {
  m->current += (volts - 2 * m->current - 0.05f * m->speed) * 200 * STEP;
  m->speed += (40 * m->current - 0.2f * m->speed - sinf(m->angle)) * STEP;
  m->angle += m->speed * STEP;
}

uint32_t control_motor(void) {
  controller speed = {0.8f, 2, 5, 0}, current = {1.5f, 300, 24, 0};
  biquad low_pass = {0.0675f, 0.135f, 0.0675f, -1.143f, 0.413f, 0, 0};
  motor m = {0};
  for (int step = 0; step < 600; step++) {
    float wanted = regulate(&speed, (step < 300 ? 20 : 8) - filter(&low_pass, m.speed));
    drive(&m, regulate(&current, wanted - m.current));
  }
  return m.angle * 1000;
}
