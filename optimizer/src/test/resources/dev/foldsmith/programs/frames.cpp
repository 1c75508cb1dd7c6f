// Frames of awkward shapes, and unwinding through them.
#include <alloca.h>
#include <execinfo.h>

#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <stdexcept>

#define APART __attribute__((noinline))

volatile int one = 1;
std::jmp_buf again;

APART void expose(void *place, int alignment) {
  if ((unsigned long)place % alignment != 0) std::puts("misaligned");
  asm volatile("" : : "r"(place) : "memory");
}

APART void throwOne(int what) {
  if (what == 1) throw 7;
  if (what == 2) throw std::runtime_error("r");
  if (what == 3) throw 2.5;
}

// Its prologue comes after the first return.
APART long lateFrame(long x, long y, int what) {
  if (x < 0) return y;
  throwOne(what);
  return x * y;
}

// It needs a base pointer.
APART long alignedAndDynamic(int size, int what, long a, long b, long c, long d, long e, long f) {
  alignas(128) char aligned[200];
  char *dynamic = (char *)alloca(size);
  expose(aligned, 128);
  expose(dynamic, 16);
  std::memset(dynamic, 1, size);
  aligned[3] = 4;
  long sum = a * b;
  try {
    sum += lateFrame(c, d, what);
    sum += lateFrame(e, f, what + 1);
  } catch (int thrown) {
    sum += thrown + a + e;
  } catch (std::exception &thrown) {
    sum += *thrown.what() + f + b;
  }
  return sum + aligned[3] + dynamic[size - 1] + e * f;
}

APART int framesAbove(int depth) {
  void *frames[64];
  if (depth == 0) return backtrace(frames, 64);
  int count = framesAbove(depth - one);
  expose(nullptr, 1);
  return count;
}

APART int outputOnEveryEdge(int x) {
  int y;
  asm goto("leal 3(%q1), %0; testl %1, %1; js %l2; jz %l3" : "=&r"(y) : "r"(x) : : negative, zero);
  return y * 2;
negative:
  return -y;
zero:
  return y + 100;
}

APART int returnsFourTimes(int a, int b) {
  int kept = a * b + one;
  volatile int round = 0;
  if (setjmp(again) < 3) {
    round = round + 1;
    int noise[20];
    for (int i = 0; i < 20; i++) noise[i] = a * i + round;
    expose(noise, 4);
    std::longjmp(again, round);
  }
  return kept + round + a;
}

APART void filtered(int what) throw(int) { throwOne(what); }

int main() {
  for (int what = 0; what < 4; what++) {
    try {
      std::printf("%ld\n", alignedAndDynamic(33 * one, what, 1, 2, 3, 4, 5, 6));
    } catch (double thrown) {
      std::printf("%g\n", thrown);
    }
  }
  std::printf("%d %d\n", framesAbove(5 * one) - framesAbove(0), returnsFourTimes(3 * one, 4));
  for (int x : {-9, 0, 1}) std::printf("%d\n", outputOnEveryEdge(x * one));
  try {
    filtered(one);
  } catch (int) {
    std::puts("done");
  }
}
