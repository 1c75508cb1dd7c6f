/* Calls compiled functions, each in a process of its own, on a buffer at the address BUFFER. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fenv.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xmmintrin.h>

enum { MOST_BYTES = 1 << 15, DAZ = 1 << 6, FTZ = 1 << 15 };

/* Calls a function, and returns nonzero if it has changed a register that it must keep. */
long call_watching_registers(void *buffer, void *function);

/* scramble overwrites every register that a callee may, and traps if the stack is misaligned. */
__asm__(".text\n"
        "call_watching_registers:\n"
        "  .irp r, rbx, rbp, r12, r13, r14, r15\n push %\\r\n movabs $0x5a5a1234abcd0f0f, %\\r\n .endr\n"
        "  push %rbx\n"
        "  call *%rsi\n"
        "  pop %rcx\n"
        "  xor %eax, %eax\n"
        "  .irp r, r15, r14, r13, r12, rbp, rbx\n xor %rcx, %\\r\n or %\\r, %rax\n pop %\\r\n .endr\n"
        "  ret\n"
        ".globl scramble\n"
        "scramble:\n"
        "  lea 8(%rsp), %rax\n test $15, %al\n jz 1f\n ud2\n"
        "1:.irp r, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11\n mov $-77, %\\r\n .endr\n"
        "  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n movq %rax, %xmm\\n\n .endr\n"
        "  ret\n");

void require_aligned(void *address, long alignment) {
  if ((long)address % alignment != 0) __builtin_trap();
}

/* In the order of the model's codes. */
static const int ROUNDINGS[] = {FE_TONEAREST, FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO};
static const int EXCEPTIONS[] = {FE_INVALID, FE_DIVBYZERO, FE_OVERFLOW, FE_UNDERFLOW, FE_INEXACT};

static int call(void *function, char *buffer, int *raised) {
  feclearexcept(FE_ALL_EXCEPT);
  long changed = call_watching_registers(buffer, function);
  *raised = 0;
  for (int i = 0; i < 5; i++) *raised |= (fetestexcept(EXCEPTIONS[i]) != 0) << i;
  fenv_t after;
  fegetenv(&after);
  return changed != 0 || after.__tags != 0xffff;
}

int main(int count, char **paths) {
  FILE *in = fopen(paths[1], "rb"), *out = fopen(paths[2], "wb");
  char *buffer = mmap((void *)BUFFER, MOST_BYTES + sizeof(int), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
  if (!in || !out || buffer == MAP_FAILED) return perror("driver"), 1;
  int *raised = (int *)(buffer + MOST_BYTES);
  char name[64];
  int daz, ftz, rounding, size, status;
  while (fscanf(in, "%63s %d %d %d %d:", name, &daz, &ftz, &rounding, &size) == 5) {
    if (size > MOST_BYTES || fread(buffer, size, 1, in) != 1) return 1;
    void *function = dlsym(RTLD_DEFAULT, name);
    if (fork() == 0) {
      setrlimit(RLIMIT_CPU, &(struct rlimit){1, 1});
      setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
      fesetround(ROUNDINGS[rounding]);
      _mm_setcsr(_mm_getcsr() | (daz ? DAZ : 0) | (ftz ? FTZ : 0));
      _exit(call(function, buffer, raised));
    }
    if (wait(&status) < 0) return perror("driver"), 1;
    fwrite(&status, sizeof status, 1, out);
    fwrite(raised, sizeof *raised, 1, out);
    fwrite(buffer, size, 1, out);
  }
  return fclose(out) != 0;
}
