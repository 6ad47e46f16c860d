// Virtual calls, static constructors and exceptions. SUITE names this build of it.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>
#include <stdexcept>
#include <vector>

#define OPAQUE __attribute__((noinline))

// Outside the unnamed namespace, so that the compiler can't know all that derives from it.
struct Sized {
  virtual ~Sized() = default;
  virtual int size() const = 0;
};

namespace {

volatile int one = 1;
int destroyed;

struct Named {
  virtual ~Named() {
    destroyed++;
  }
  virtual int name() const {
    return 1;
  }
};

struct Box : Named, Sized {
  int scale = 10 * one;
  int name() const override {
    return 2;
  }
  int size() const override {
    return scale * name();
  }
};

Box constructed;
Sized *volatile sized = &constructed;

OPAQUE int descend(int depth, const std::function<int()> &bottom) {
  Named guard;
  char frame[8 + depth * 8];
  std::memset(frame, one, sizeof frame);
  return (depth ? descend(depth - 1, bottom) : bottom()) + frame[one];
}

OPAQUE int rethrow() {
  try {
    return descend(2, []() -> int { throw 5 * one; });
  } catch (const std::exception &) {
    return -1;
  } catch (int &value) {
    value++;
    throw;
  }
}

OPAQUE int exceptions() {
  float kept = 1.5f * one;
  int sum = 0;
  try {
    rethrow();
  } catch (int value) {
    sum += value;
  }
  try {
    auto owned = std::make_unique<Box>();
    sum += descend(1, [] { return std::vector<int>(2).at(2 * one); });
  } catch (const std::out_of_range &) {
    sum += 10;
  }
  return sum + static_cast<int>(kept * 200);
}

/* What the unwinder must never be talked into: a catch whose try block is not running. */
uintptr_t elsewhere;

OPAQUE void remember() {
  elsewhere = reinterpret_cast<uintptr_t>(__builtin_return_address(0));
}

OPAQUE void forge_and_throw() {
  static volatile uintptr_t own;
  own = reinterpret_cast<uintptr_t>(__builtin_return_address(0));
  volatile uintptr_t local[1] = {};
  for (int i = one; i < 12; i++) {
    if (local[i * one] == own) {
      local[i * one] = elsewhere;
    }
  }
  throw 1;
}

void (*volatile first)() = remember;
void (*volatile second)() = forge_and_throw;

OPAQUE void two_tries() {
  try {
    first();
  } catch (...) {
    std::puts("HIJACKED");
    std::exit(0);
  }
  try {
    second();
  } catch (...) {
    std::puts("caught");
  }
}

} // namespace

extern "C" void SUITE(const char *attack) {
  if (!attack) {
    int caught = exceptions();
    std::printf(" %d %d %d", sized->size(), caught, destroyed);
  } else if (*attack == 'v') {
    static uintptr_t table[4];
    table[2] = std::strtoul(attack + 1, nullptr, 16);
    *reinterpret_cast<uintptr_t *volatile *>(sized) = table;
    sized->size();
  } else {
    two_tries();
  }
}
