/* A little of each thing in C that needs its own lowering. */
#include <complex.h>
#include <emmintrin.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static volatile int seed = 7;
static _Thread_local int depth;
static jmp_buf escape;
static int constructed;

__attribute__((constructor)) static void construct(void) { constructed = seed; }

static void say(const char *format, ...) {
  va_list list;
  va_start(list, format);
  vprintf(format, list);
  va_end(list);
}

static void descend(int n) {
  char name[n + 20];
  snprintf(name, sizeof name, "level %d", ++depth);
  if (n == 0) say("%s\n", name), longjmp(escape, depth);
  descend(n - 1);
}

static int run(const char *code) {
  static void *const steps[] = {&&stop, &&add, &&square};
  int value = seed;
  goto *steps[*code++];
add:
  value += 3;
  goto *steps[*code++];
square:
  value *= value;
  goto *steps[*code++];
stop:
  return value;
}

static int by_value(const void *a, const void *b) { return *(int *)a - *(int *)b; }

static void integers(void) {
  struct { unsigned a : 3; int b : 11; unsigned long c : 40; } bits = {seed, -seed, -seed};
  bits.b *= 100;
  say("%u %d %lx\n", bits.a, bits.b, (unsigned long)bits.c);
  __int128 wide = ((__int128)seed << 100) / -1234567 % ((__int128)1 << 70);
  unsigned _BitInt(200) huge = ((unsigned _BitInt(200))seed << 190) / (seed + 1000003);
  say("%lx %lx %g %lx\n", (long)(wide >> 64), (long)wide, (double)wide, (long)(huge >> 120));
  long product;
  say("%d %d %d %x\n", __builtin_mul_overflow(seed, 1L << 61, &product), __builtin_clz(seed),
      __builtin_popcountl(-seed), __builtin_bswap32(seed));
  int numbers[64];
  long total = 0;
  for (int i = 0; i < 64; i++) numbers[i] = (i * 37 + seed) % 101;
  qsort(numbers, 64, sizeof *numbers, by_value);
  for (int i = 0; i < 64; i++) total += numbers[i] > 50 ? numbers[i] * i : -numbers[i];
  atomic_long counter = total;
  atomic_fetch_or(&counter, 5);
  say("%ld %d\n", atomic_exchange(&counter, 1), atomic_compare_exchange_strong(&counter, &total, 2));
}

static void reals(void) {
  double x = seed / 3.0;
  long double extended = sqrtl(seed) * x;
  double complex z = cpow(x + I, 2) / (seed - I);
  _Float16 half = x;
  __float128 quad = (__float128)seed / 3;
  int exponent;
  say("%a %La %a %a %a %a\n", x, extended, creal(z), cimag(z), (double)(half * half), (double)(quad - x));
  say("%a %a %a %a %ld %a\n", floor(-x), fmod(x, 0.5), fmin(x, NAN), fma(x, x, 1), lround(x), frexp(x, &exponent));
  say("%d %d %d %lu %La\n", exponent, isinf(x / 0), !!signbit(-extended), (unsigned long)(extended * 2e18),
      fabsl(-extended) + (unsigned long)-seed);
  say("%a %a %d\n", __builtin_powi(x, seed), ldexp(x, seed), fpclassify(extended * 1e-4940L));
}

static void vectors(void) {
  char text[16] = "find the spaces";
  __m128i bytes = _mm_loadu_si128((void *)text);
  __m128i sums = _mm_sad_epu8(bytes, _mm_slli_epi16(bytes, seed));
  __m128 floats = _mm_max_ps(_mm_cvtepi32_ps(_mm_madd_epi16(bytes, sums)), _mm_set1_ps(seed));
  say("%d %d\n", _mm_comilt_ss(floats, _mm_set1_ps(1e9)), _mm_ucomineq_ss(floats, floats));
  say("%x %d %a\n", _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(' '))),
      _mm_cvtsi128_si32(sums), floats[2] + floats[3]);
  _mm_maskmoveu_si128(_mm_set1_epi8('_'), _mm_cmpeq_epi8(bytes, _mm_set1_epi8(' ')), text);
  _mm_mfence();
  _mm_empty();
  say("%s\n", text);
}

register unsigned long stack_pointer __asm__("rsp");

static void registers(void) {
  volatile char here = 0;
  unsigned processor;
  unsigned long before = __builtin_ia32_rdtscp(&processor);
  say("%d %d %d\n", (unsigned long)&here - stack_pointer < 4096,
      (char *)&here - (char *)__builtin_stack_address() < 4096UL, before > 0);
}

int main(void) {
  int level = setjmp(escape);
  if (!level) descend(seed);
  say("%d %d %d\n", level, constructed, run("\1\2\1\2"));
  integers();
  reals();
  vectors();
  registers();
  puts("done");
}
