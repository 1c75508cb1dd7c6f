#include <assert.h>
#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { THREADS = 3, ROUNDS = 5001 };

struct Counters { __int128 wide; long narrow; int greatest; float real; int guarded; short bits; char lock; };

extern int shared[4], *const third;
extern __thread int mine;
__thread int theirs = 50;
int from_c;
long globals(long), bump_thread_locals(_Bool);
_Bool same_11_bytes(char *, char *);
double root(double);
void *library_function(void);
void moves(char *, char, long), count(struct Counters *, int), recast_addresses(unsigned long *);

static void *work(void *counters) {
  assert(bump_thread_locals(0) == 101 && bump_thread_locals(1) == 102 && mine == 6 && theirs == 51);
  for (int i = 0; i < ROUNDS; i++) count(counters, i);
  return NULL;
}

int main(void) {
  shared[1] = 22;
  assert(globals(1) == 61 && from_c == 22 && third == &shared[2]);

  assert(library_function() == puts);

  char got[400], want[400];
  for (int i = 0; i < 400; i++) got[i] = want[i] = i * 7;
  moves(got, -3, 33);
  memmove(want + 3, want, 45);
  memcpy(want + 60, want + 3, 7);
  memset(want + 70, -3, 19);
  memset(want + 100, 9, 27);
  memcpy(want + 130, want, 33);
  memcpy(want + 200, want, 150);
  memset(want, 0, 3);
  assert(!memcmp(got, want, sizeof got));

  for (int i = 0; i < 12; i++) {
    want[i]++;
    assert(same_11_bytes(got, want) == (i == 11));
    want[i]--;
  }
  errno = 0;
  assert(root(6.25) == 2.5 && errno == 0 && isnan(root(-1)) && errno == EDOM);

  unsigned long recast[3];
  recast_addresses(recast);
  assert(recast[0] == ((unsigned long)shared | 1UL << 63) && recast[1] == 7 && recast[2] == (unsigned long)&from_c);

  struct Counters c = {0};
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, work, &c);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  int total = THREADS * ROUNDS;
  assert(c.wide == ((__int128)total << 64) + total && c.narrow == -2 * total);
  assert(c.greatest == ROUNDS - 1 && c.real == total && c.guarded == total && c.bits == 256);
  assert(mine == 5 && theirs == 50);
  puts("ok");
}
