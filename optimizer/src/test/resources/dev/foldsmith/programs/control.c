#include <assert.h>
#include <limits.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

int classify(int), wide_switch(__int128), interpret(const char *), test_then_store(int *);
_Bool is_vowel(char), frame_holds_return_address(void);
long count_down(long, long, long, long, long, long, long, long), jumps(long, long), arrays(int);

long c_identity(long x) { return x; }
void c_throw(jmp_buf buffer, long x, long y, long z) { longjmp(buffer, x + y + z); }

long c_fill(int *plain, char *aligned, int n, long d, long e, long f, volatile long g, volatile long h) {
  assert((long)plain % 16 == 0 && (long)aligned % 64 == 0);
  memset(plain, 1, n * sizeof *plain);
  memset(aligned, 2, n);
  assert(plain[0] == 0x01010101 && aligned[n - 1] == 2);
  return g + h;
}

static int expected_class(int x) {
  switch (x) {
    case INT_MIN: case INT_MAX: case 1000: return 9;
    case -2: case 3: return 1;
    case -1: case 500 ... 502: return 2;
    case 0: return 3;
    case 2: return 4;
    case 5: case 6: return x;
    default: return -1;
  }
}

int main(void) {
  for (int x = -100; x < 1100; x++) assert(classify(x) == expected_class(x));
  assert(classify(INT_MIN) == 9 && classify(INT_MAX) == 9 && classify(INT_MAX - 1) == -1);
  for (int c = 1; c < 256; c++) assert(is_vowel(c) == !!strchr("aeiou", c));
  __int128 high = (__int128)1 << 64;
  assert(wide_switch(1) == 1 && wide_switch(high + 1) == 2 && wide_switch(high) == 0);
  assert(interpret("\1\2\2\1\2") == 10);
  assert(count_down(10000001, 100, 200, 0, 0, 0, 30, 10) == 221);
  assert(jumps(6, 7) == 42 + 19);
  assert(arrays(1001) == 150000);
  assert(frame_holds_return_address());
  int cell = 5;
  assert(test_then_store(&cell) == 10 && test_then_store(&cell) == 20);
  puts("ok");
}
