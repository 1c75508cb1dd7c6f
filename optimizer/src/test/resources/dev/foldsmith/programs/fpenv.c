#define _GNU_SOURCE
#include <assert.h>
#include <fenv.h>
#include <math.h>
#include <stdio.h>

void save(fenv_t *), restore(fenv_t *), reset(void), quiet(double), signalling(double), divide_extended(void);
fenv_t saved(void);
double gap(double, double), from_unsigned(unsigned long);
unsigned long to_unsigned(double);

#define RAISED(call) (feclearexcept(FE_ALL_EXCEPT), (void)(call), fetestexcept(FE_ALL_EXCEPT))

int main(void) {
  /* fnstenv masks every x87 exception, and fegetexcept reads the x87's masks. */
  fenv_t env;
  feenableexcept(FE_DIVBYZERO | FE_OVERFLOW);
  fesetround(FE_UPWARD);
  save(&env);
  assert(fegetexcept() == (FE_DIVBYZERO | FE_OVERFLOW));
  assert(saved().__control_word == env.__control_word);
  assert(fegetexcept() == (FE_DIVBYZERO | FE_OVERFLOW));
  reset();
  assert(fegetexcept() == 0 && fegetround() == FE_TONEAREST);
  restore(&env);
  assert(fegetexcept() == (FE_DIVBYZERO | FE_OVERFLOW) && fegetround() == FE_UPWARD);
  reset();

  fesetround(FE_TOWARDZERO);
  assert(gap(1, 3) == 0x1p-54 && fegetround() == FE_TOWARDZERO);
  assert(from_unsigned(-1) == 0x1p64 - 2048);
  fesetround(FE_DOWNWARD);
  assert(!signbit(from_unsigned(0)));
  reset();
  assert(RAISED(quiet(NAN)) == 0 && RAISED(signalling(NAN)) == FE_INVALID);
  assert(RAISED(divide_extended()) == FE_DIVBYZERO);
  assert(RAISED(to_unsigned(3)) == 0 && RAISED(to_unsigned(0x1.8p63)) == 0);
  assert(to_unsigned(0x1.8p63) == 3UL << 62 && RAISED(from_unsigned(3UL << 62)) == 0);
  puts("ok");
}
