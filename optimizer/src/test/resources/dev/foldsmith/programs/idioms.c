#include <assert.h>
#include <stdio.h>
#include <string.h>

typedef unsigned char byte;
unsigned read_big_endian(byte *), read_around_store(byte *, byte *);
long read_little_endian(byte *), extend_where_loaded(byte *), digits_of_extended(long);
void write_big_endian(byte *, unsigned);
byte write_around_load(byte *, short);
int divide_once(int, int, int *), divide_both_ways(int, int, int *);
double choose_real(int, int, double, double);
__int128 add_wide(__int128, __int128);
int add_checked(int), choose_twice(int, int), dot_product(short *, short *);
long nearest_integers(double, float);
double choose_by_real(double, double, double, double), greater_real(double, double);
int choose_on_both(int, int), magnitude(int), branch_on_three(int, int, int *);
void count_twice(byte *, int, int);

int main(void) {
  byte bytes[] = {0x81, 0x92, 0xa3, 0xb4};
  assert(read_big_endian(bytes) == 0x8192a3b4 && read_little_endian(bytes + 2) == 0xb4a3);
  assert(read_around_store(bytes, bytes) == 0x9281 && read_around_store(bytes + 1, bytes + 2) == 0x92);
  write_big_endian(bytes, 0x11223344);
  assert(memcmp(bytes, "\x33\x44\x22\xb4", 4) == 0);
  assert(write_around_load(bytes, 0x5566) == 0x66 && bytes[1] == 0x55);
  assert(extend_where_loaded(bytes + 3) == 0xb4 && extend_where_loaded(bytes + 3) == -1);
  int rest;
  assert(divide_once(-17, 5, &rest) == -3 && rest == -2);
  assert(divide_both_ways(-17, 5, &rest) == -3 && rest == 4);
  assert(choose_real(-1, 0, 1.5, 2.5) == 1.5 && choose_real(0, 0, 1.5, 2.5) == 2.5);
  assert(add_wide(~0ul, 1) == (__int128)1 << 64 && add_wide(-1, -1) == -2 && add_wide(1, 2) == 3);
  assert(add_checked(3) == 11 && add_checked(0x7ffffffc) == -1);
  assert(choose_twice(20, 30) == 13 && choose_twice(30, 20) == 20);
  /* A value left on the x87 stack would overflow it within eight calls. */
  for (long n = 7, digits = 1; digits < 18; n *= 10) assert(digits_of_extended(n) == digits++);
  assert(nearest_integers(1e10 + 0.5, -3.5f) == 9999999996 && nearest_integers(-0.6, 2.5f) == 1);
  assert(dot_product((short[]){-32768, 2, 3, 4, 5, 6, 7, 8}, (short[]){-32768, -1, 0, 0, 1, 0, 0, 2}) == (1 << 30) + 19);
  double nan = __builtin_nan("");
  assert(choose_by_real(1, 2, 3, 4) == 3 && choose_by_real(2, 2, 3, 4) == 4 && choose_by_real(nan, 2, 3, 4) == 4);
  assert(greater_real(1, 2) == 2 && greater_real(1, nan) == 1 && 1 / greater_real(-0.0, 0.0) > 0);
  assert(choose_on_both(1, 7) == 1 && choose_on_both(1, 8) == 8 && choose_on_both(5, 7) == 7);
  assert(magnitude(-3) == 3 && magnitude(3) == 3 && magnitude(-0x7fffffff - 1) == -0x7fffffff - 1);
  assert(branch_on_three(-1, 10, &rest) == -1 && branch_on_three(3, 3, &rest) == 3 && rest == 4);
  assert(branch_on_three(-1, 9, &rest) == 100 && rest == 9 && branch_on_three(0, 10, &rest) == 100);
  count_twice(bytes, 121, 12);
  assert(bytes[0] == 127);
  puts("ok");
}
