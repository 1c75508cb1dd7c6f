#include <assert.h>
#include <complex.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct { long a, b, c; char d; } Big;
typedef struct { int cells[100]; } Huge;
typedef struct { long n; double x; } Mixed;
typedef struct { double a, b; } Pair;
typedef struct { long a, b, c, d; } Four;
typedef struct { float a, b; } Floats;
typedef float Vec4 __attribute__((vector_size(16)));
typedef int Ints __attribute__((vector_size(16)));
typedef short Shorts __attribute__((vector_size(16)));
typedef char Bytes __attribute__((vector_size(16)));

#define MANY signed char a, unsigned short b, int c, long d, char *e, long f, signed char g, int h, \
  float x0, double x1, double x2, double x3, double x4, double x5, double x6, double x7, float x8, double x9
double many(MANY), sum(int, ...);
int extends(int), print(char *), forward(char *, const char *, ...), print_instead(char *, const char *, ...);
__int128 wide(long, long, long, long, long, __int128, long);
Mixed mixed(long, double);
Big copies(Big, Huge);
Four rotate(long);
long double complex extended(long double, int, long double);
_Float128 quad(_Float128, _Float16);
unsigned short brain(double);
Vec4 vectors(Floats, Bytes);
long aligned(void), through_odd_lanes(long);
Ints exponents(Vec4);

double c_many(MANY) {
  assert(a == -7 && b == 65000 && c == 8 && d == 6 && *e == 'e' && f == 4 && g == -1 && h == 3);
  assert(x0 == 8.5 && x1 == 9 && x2 == 2 && x7 == 7 && x8 == 0.5 && x9 == 1);
  return x3 + x4 + x5 + x6;
}

void c_extended(int sign, int zero, int bit) { assert(sign == -127 && zero == 129 && bit == 1); }
__int128 c_wide(long a, long b, long c, long d, long e, __int128 x, long f) { return x * a + f; }
Pair c_pair(double x) { return (Pair){x * 4, x}; }
Big c_copies(Huge h, Big in) { return (Big){in.a, in.c, h.cells[0] + h.cells[99], in.d}; }
Four c_four(long n) { return (Four){n, n + 1, n + 2, n + 3}; }
long double c_extended_sum(long double a, long double b) { return a + b; }
Shorts c_vector(Bytes b) { return (Shorts){b[0], 0, b[7], 0, b[8], 0, b[15], 0}; }
void c_rest(va_list list) { assert(va_arg(list, long double) == 1.25L && va_arg(list, int) == 42); }

long c_misalignment(char *slot, long alignment) {
  return (long)slot % alignment + (long)__builtin_frame_address(0) % 16;
}

int main(void) {
  assert(many(-1, 65000, 3, 4, "e", 6, -7, 8, 0.5, 1, 2, 3, 4, 5, 6, 7, 8.5, 9) == 19);
  assert(extends(0x12345681) == -127);
  __int128 large = (__int128)-3 << 80;
  assert(wide(3, 0, 0, 0, 0, large, 2) == (large * 2 + 3) / 3);
  Mixed m = mixed(11, 1.5);
  assert(m.n == 11 && m.x == 4.5);
  Big in = {1, 2, 3, 4}, out = copies(in, (Huge){{10, [99] = 20}});
  assert(in.a == 1 && out.a == 5 && out.b == 3 && out.c == 30 && out.d == 4);
  Four four = rotate(10);
  assert(four.a == 13 && four.b == 11 && four.d == 13);
  for (int i = 0; i < 10; i++) assert(extended(1 + 0x1p-60L, 3, 2) == 3 + 0x1p-60L + 6 * I);
  assert(quad(1, 1.5) == (_Float128)1 / 3);
  /* Rounding through float first would take the second of these down as well. */
  assert(brain(1 + 0x1p-8) == 0x4000 && brain(1 + 0x1p-8 + 0x1p-40) == 0x4001);
  Vec4 v = vectors((Floats){0.5, 0.25}, (Bytes){1, 0, 0, 0, 0, 0, 0, 2, 3, 0, 0, 0, 0, 0, 0, 4});
  assert(v[0] == 1.25 && v[1] == 2.5 && v[2] == 3.25 && v[3] == 4.5);
  assert(through_odd_lanes(-1) == (1L << 11 | 2L << 22 | 3L << 33 | 2042L << 44));
  Ints powers = exponents((Vec4){1, 8, 0.25, 100});
  assert(powers[0] == 1 && powers[1] == 4 && powers[2] == -1 && powers[3] == 7);
  assert(sum(1, 2, 3.0, 1.25L, 42) == 6);
  assert(sum(9, 1, 1., 2, 2., 3, 3., 4, 4., 5, 5., 6, 6., 7, 7., 8, 8., 9, 9., 1.25L, 42) == 285);
  char text[64] = ">";
  forward(text, "%d %d %d %d %d %g", 1, 2, 3, 4, 5, 0.5);
  assert(!strcmp(text, ">1 2 3 4 5 0.5"));
  assert(print(text) == 8 && !strcmp(text, "-7 2.5 3"));
  assert(print_instead(text, "%d %g", 1) == 5 && !strcmp(text, "8 1.5"));
  assert(aligned() == 0);
  puts("ok");
}
