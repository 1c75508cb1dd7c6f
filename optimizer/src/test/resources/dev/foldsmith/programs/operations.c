/* Prints a hash of each operation's results on every pair of values. */
#include <stdio.h>

extern const void *const values[];
extern const struct {
  const char *name;
  void (*run)(void *result, const void *a, const void *b, const void *c);
} operations[];

int main(void) {
  int count = 0;
  while (values[count]) count++;
  for (int op = 0; operations[op].name; op++) {
    unsigned long hash = 0;
    for (int a = 0; a < count; a++)
      for (int b = 0; b < count; b++) {
        _Alignas(64) unsigned long result[16] = {0};
        operations[op].run(result, values[a], values[b], values[(7 * a + 3 * b + 1) % count]);
        for (int i = 0; i < 16; i++) hash = (hash ^ hash >> 29 ^ result[i]) * 0x9e3779b97f4a7c15;
      }
    printf("%s %lx\n", operations[op].name, hash);
  }
}
