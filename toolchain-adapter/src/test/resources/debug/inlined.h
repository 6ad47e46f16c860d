extern int sink(int);

static inline __attribute__((always_inline)) int mixed(int value) {
  int first = sink(value);
  return first > 9 ? first ^ value : sink(first) + value;
}
