/* Runs one instruction on each state of standard input, and writes the states that they leave. */
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>

/* State.java has the same layout. */
struct {
  uint64_t general[16], xmm[4], flags, variant, taken, trapped;
  uint8_t environment[32], environment_after[32], memory[128];
} state;

extern void (*const variants[])(void);
void (*variant)(void);
void run(void);

#define EACH_REGISTER(GENERAL, XMM)                                                    \
  GENERAL(rax, 0) GENERAL(rcx, 1) GENERAL(rdx, 2) GENERAL(rsi, 6) GENERAL(rdi, 7)      \
  GENERAL(r8, 8) GENERAL(r9, 9) GENERAL(r10, 10) GENERAL(r11, 11)                      \
  XMM(xmm0, 16) XMM(xmm1, 17) XMM(xmm2, 18) XMM(xmm3, 19)
#define LOAD(name, index) "movq state+8*" #index "(%rip), %" #name "\n"
#define SAVE(name, index) "movq %" #name ", state+8*" #index "(%rip)\n"

/* The environment is read back once it is loaded, since the processor fills in parts of it. */
__asm__(".text\nrun:\n"
        "fldenv state+192(%rip); ldmxcsr state+220(%rip)\n"
        "fnstenv state+192(%rip); fldenv state+192(%rip)\n"
        "pushq state+160(%rip); popfq\n" EACH_REGISTER(LOAD, LOAD)
        "call *variant(%rip)\n" EACH_REGISTER(SAVE, SAVE)
        "pushfq; popq state+160(%rip)\n"
        "fnstenv state+224(%rip); stmxcsr state+252(%rip); fninit\n"
        "ret\n");

static sigjmp_buf trap;

static void on_trap(int number) { siglongjmp(trap, number); }

int main(void) {
  sigaction(SIGFPE, &(struct sigaction){.sa_handler = on_trap, .sa_flags = SA_NODEFER}, NULL);
  while (fread(&state, sizeof state, 1, stdin) == 1) {
    variant = variants[state.variant];
    if (sigsetjmp(trap, 0) == 0) {
      run();
    } else {
      state.trapped = 1;
    }
    fwrite(&state, sizeof state, 1, stdout);
  }
  return 0;
}
