#include <assert.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

typedef char Bytes __attribute__((vector_size(16)));
int tied(int, int), naked(int, int), go_to(int) __asm__("goto"), signs(Bytes, void *);
long early(long, long), fixed(long, long), clobbers(long), tied_early(long), carries(long);
short modifiers(short);
_Bool in_memory(int *, int);
double in_xmm(double);
long double on_x87(long double, long double);
float narrow_on_x87(double, float);
long goto_with_outputs(int);
void trap(void), tied_in_memory(int *, int), alternatives(char *);
int code_sets(int, int);

static void trapped(int signal) {
  puts("ok");
  exit(0);
}

int main(void) {
  assert(tied(10, 3) == 117 && early(2, 5) == 37 && fixed(1L << 62, 24) == 6);
  for (long i = 0; i < 5; i++) assert(clobbers(i) == 4 * i);
  assert(modifiers(0x1234) == 0x3413);
  int cell = 10;
  assert(!in_memory(&cell, 4) && in_memory(&cell, 6) && cell == 0);
  tied_in_memory(&cell, 8);
  assert(cell == 9 && tied_early(3) == 51 && carries(5) == 11 && carries(256) == 512);
  assert(in_xmm(6.25) == -2.5);
  for (int i = 0; i < 10; i++) assert(on_x87(3, 4) == 51 && narrow_on_x87(6.25, 3) == 20);
  assert(naked(3, 4) == 7);
  assert(code_sets(3, 2) == 2024);
  char bytes[] = {1, 2, 3, 4};
  alternatives(bytes);
  assert(bytes[0] == 2 && bytes[3] == 4);
  assert(go_to(5) == 1 && go_to(-5) == -1);
  assert(goto_with_outputs(5) == 105 && goto_with_outputs(-5) == 95 && goto_with_outputs(0) == 1100);
  assert(signs((Bytes){-1, 1, -1, 0, 0, 0, 0, 0, 0, -1}, NULL) == 0x205);
  signal(SIGILL, trapped);
  trap();
  return 1;
}
