/* Runs main an instruction at a time. From each, the unwinder must find main's caller and that
   caller's registers. Link with --wrap=main. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

#define MOST_STEPS 100000
#define TRAP_FLAG 0x100

extern char __executable_start[], etext[], after_main[];
int step_through_main(void);
static long steps;

/* Each saved register holds its own DWARF number. */
__asm__(".text; step_through_main: .cfi_startproc; .cfi_undefined %rip\n"
        "push %rbx; push %rbp; push %r12; push %r13; push %r14; push %r15; push %rax\n"
        "mov $3, %ebx; mov $6, %ebp; mov $12, %r12d; mov $13, %r13d; mov $14, %r14d; mov $15, %r15d\n"
        "pushf; orl $0x100, (%rsp); popf; call __real_main\n"
        "after_main: pop %rcx; pop %r15; pop %r14; pop %r13; pop %r12; pop %rbp; pop %rbx; ret\n"
        ".cfi_endproc");

static _Unwind_Reason_Code visit(struct _Unwind_Context *frame, void *is_right) {
  static const int saved[] = {3, 6, 12, 13, 14, 15};
  if (_Unwind_GetIP(frame) != (_Unwind_Ptr)after_main) return _URC_NO_REASON;
  int right = 1;
  for (int i = 0; i < 6; i++) right &= _Unwind_GetGR(frame, saved[i]) == saved[i];
  *(int *)is_right = right;
  return _URC_END_OF_STACK;
}

static void on_step(int signal, siginfo_t *info, void *context) {
  greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  char *at = (char *)registers[REG_RIP];
  if (at == after_main || ++steps > MOST_STEPS) {
    registers[REG_EFL] &= ~TRAP_FLAG;
  } else if (at >= __executable_start && at < etext) {
    int is_right = 0;
    _Unwind_Backtrace(visit, &is_right);
    if (!is_right) {
      dprintf(1, "cannot unwind from %#lx\n", at - __executable_start);
      _exit(1);
    }
  }
}

int __wrap_main(void) {
  struct sigaction action = {.sa_sigaction = on_step, .sa_flags = SA_SIGINFO};
  sigaction(SIGTRAP, &action, 0);
  int status = step_through_main();
  return steps < 100 ? 1 : status;
}
