/* Passes values of many types in every position. Built twice: as CALLERS and as CALLEES. */
#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

#define STRUCT(name, first, last) typedef struct { first a; last z; } name;
typedef float Vec4 __attribute__((vector_size(16)));
typedef int Vec2 __attribute__((vector_size(8)));
typedef struct { char a, middle, z; } Three;
typedef struct { float a, middle, z; } Floats;
typedef struct { int a, middle[80], z; } Huge;
typedef struct { _Alignas(32) int a; int z; } Aligned;
STRUCT(Chars, char, char) STRUCT(Longs, long, long) STRUCT(Point, float, float)
STRUCT(Doubles, double, double) STRUCT(Mixed, double, int) STRUCT(Shared, int, float)
STRUCT(Extended, long double, char)

#define SCALARS(X) X(Bool, _Bool) X(Char, signed char) X(Short, unsigned short) X(Long, long) \
  X(Wide, __int128) X(Half, _Float16) X(Float, float) X(Double, double) X(X87, long double) \
  X(Quad, __float128) X(ComplexFloat, _Complex float) X(ComplexX87, _Complex long double)
#define STRUCTS(X) X(Three) X(Floats) X(Huge) X(Aligned) X(Chars) X(Longs) X(Point) X(Doubles) \
  X(Mixed) X(Shared) X(Extended)
#define VECTORS(X) X(Vec4) X(Vec2)
#define FULL long l1, long l2, long l3, long l4, double d1, double d2, double d3, double d4, \
  double d5, double d6, double d7
#define FILL 1L, 2L, 3L, 4L, 1., 2., 3., 4., 5., 6., 7.

#ifdef CALLEES
#define PICK(name, T) \
  T pick##name(int which, FULL, T a, T b, int i, double d, T c) { \
    assert(l4 == 4 && d7 == 7 && i == 8 && d == 9); \
    return which == 0 ? a : which == 1 ? b : c; \
  }
#define VARIADIC(T) \
  PICK(T, T) \
  T nth##T(int n, ...) { \
    va_list list; \
    va_start(list, n); \
    T value = va_arg(list, T); \
    while (n--) value = va_arg(list, T); \
    va_end(list); \
    return value; \
  }
SCALARS(PICK) STRUCTS(VARIADIC) VECTORS(VARIADIC)
#else
#define DECLARE(name, T) T pick##name(int, FULL, T, T, int, double, T);
#define DECLARE_BOTH(T) DECLARE(T, T) T nth##T(int, ...);
SCALARS(DECLARE) STRUCTS(DECLARE_BOTH) VECTORS(DECLARE_BOTH)

#define SCALAR(name, T) \
  for (int i = 0; i < 3; i++) assert(pick##name(i, FILL, 0, 1, 8, 9, 2) == (T)i);
#define GROUP(T, first, last) \
  for (int i = 0; i < 9; i++) { \
    T v[3] = {0}; \
    for (int j = 0; j < 3; j++) v[j] first = j + 1, v[j] last = j + 11; \
    T picked = pick##T(i % 3, FILL, v[0], v[1], 8, 9, v[2]); \
    T nth = nth##T(i, v[0], v[1], v[2], v[0], v[1], v[2], v[0], v[1], v[2]); \
    assert(picked first == i % 3 + 1 && picked last == i % 3 + 11); \
    assert(nth first == i % 3 + 1 && nth last == i % 3 + 11); \
  }
#define FIELDS(T) GROUP(T, .a, .z)
#define LANES(T) GROUP(T, [0], [sizeof(T) / 4 - 1])

int main(void) {
  SCALARS(SCALAR) STRUCTS(FIELDS) VECTORS(LANES)
  puts("ok");
}
#endif
