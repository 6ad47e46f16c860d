/* Parses well-formed JSON into tokens, by recursive descent. */
#include "workloads.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  char kind;
  uint16_t start, length, children;
  int32_t number;
} token;

typedef struct {
  const char *text, *next;
  token tokens[64];
  int count;
} parser;

static const char document[] =
    "{\"device\": \"pump-7\", \"uptime\": 86400, \"online\": true, \"fault\": null,"
    " \"limits\": {\"pressure\": [120, 480], \"flow\": [-15, 2300], \"label\": \"line \\\"B\\\"\"},"
    " \"samples\": [{\"t\": 1, \"v\": 331}, {\"t\": 2, \"v\": 329}, {\"t\": 3, \"v\": 340}]}";

static void parse_value(parser *p);

static char peek(parser *p) {
  while (*p->next == ' ' || *p->next == ',' || *p->next == ':') {
    p->next++;
  }
  return *p->next;
}

static void parse_members(parser *p, token *parent, char closing) {
  for (p->next++; peek(p) != closing; parent->children++) {
    parse_value(p);
  }
  p->next++;
}

static void parse_string(parser *p) {
  for (p->next++; *p->next != '"'; p->next++) {
    p->next += *p->next == '\\';
  }
  p->next++;
}

static void parse_value(parser *p) {
  token *value = &p->tokens[p->count++];
  char kind = peek(p), *end;
  *value = (token){.kind = kind, .start = p->next - p->text};
  switch (kind) {
  case '{':
    parse_members(p, value, '}');
    break;
  case '[':
    parse_members(p, value, ']');
    break;
  case '"':
    parse_string(p);
    break;
  case 't':
  case 'f':
  case 'n':
    value->number = strncmp(p->next, "true", 4) == 0;
    p->next += strcspn(p->next, ",]}");
    break;
  default:
    value->number = strtol(p->next, &end, 10);
    p->next = end;
  }
  value->length = p->next - p->text - value->start;
}

uint32_t parse_json(void) {
  static parser p;
  uint32_t checksum = 0;
  for (int round = 0; round < 20; round++) {
    p.text = p.next = document;
    p.count = 0;
    parse_value(&p);
    for (const token *t = p.tokens; t < p.tokens + p.count; t++) {
      checksum = 31 * checksum + t->kind + t->length + t->children + t->number;
    }
  }
  return checksum;
}
