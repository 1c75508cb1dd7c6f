#include <assert.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PAGE = 4096, BELOW = 1 << 20, ABOVE = 1 << 17, BYTES = 300000 };

typedef void Grower(long);
Grower large_frame, aligned_frame, growing_frame, unprobed_frame;
void lifetimes(void), gives_up_frame_pointer(void), *keeps_frame_pointer(void);

static char *noted[32];
static int count;

void note(char *slot) { noted[count++] = slot; }

__asm__(".globl caller_by_frame_pointer; caller_by_frame_pointer: movq 8(%rbp), %rax; ret");

static void *grow(void *grower) {
  ((Grower *)grower)(BYTES);
  return NULL;
}

/* Whether it touches a guard page that has memory on both sides. */
static int meets_guard(Grower *grower) {
  if (fork() == 0) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    char *stack = mmap(NULL, BELOW + ABOVE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(stack + BELOW, PAGE, PROT_NONE);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack, BELOW + ABOVE);
    assert(pthread_create(&thread, &attributes, grow, grower) == 0);
    _exit(pthread_join(thread, NULL));
  }
  int status;
  wait(&status);
  return WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV;
}

int main(void) {
  lifetimes();
  char *first = noted[0], *second = noted[1], *across = noted[2];
  assert((long)second % 32 == 0);
  assert((across >= first + 256 || first >= across + 128) && (across >= second + 64 || second >= across + 128));
  Grower *probed[] = {large_frame, aligned_frame, growing_frame};
  for (int i = 0; i < 3; i++) {
    probed[i](BYTES);
    assert(meets_guard(probed[i]));
  }
  assert(!meets_guard(unprobed_frame));
  assert(keeps_frame_pointer() != NULL);
  gives_up_frame_pointer();
  puts("ok");
}
