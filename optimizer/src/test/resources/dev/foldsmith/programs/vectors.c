/* Runs pairs of functions on the same inputs, and prints the numbers of those that differ. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BYTES 512
typedef void function(void *a, void *b, void *c, void *out);
extern function *const packed_all[], *const lanes_all[];
/* For each: i for integers, f or d for any floats or doubles, F or D for small positive ones. */
extern const char packed_kinds[];

static void fill(unsigned char *bytes, char kind) {
  static const unsigned char edges[] = {0, 0, 1, 0x7f, 0x80, 0xff, 0xff};
  static const double numbers[] = {0, 1, 2.5, 0.1, 99.75, 127, -0.0, -1, -2.5, -1e9, NAN};
  int tame = rand() % 2;
  for (int i = 0; i < BYTES; i++) {
    double number = numbers[rand() % (kind >= 'a' ? 11 : 6)];
    if (kind == 'i') bytes[i] = tame ? edges[rand() % 7] : rand();
    if ((kind | ' ') == 'f' && i % 4 == 0) *(float *)(bytes + i) = number;
    if ((kind | ' ') == 'd' && i % 8 == 0) *(double *)(bytes + i) = number;
  }
}

int main(void) {
  static _Alignas(16) unsigned char in[3][BYTES], out[2][BYTES + 1];
  for (int n = 0; packed_kinds[n]; n++) {
    for (int turn = 0; turn < 16; turn++) {
      for (int i = 0; i < 3; i++) fill(in[i], packed_kinds[n]);
      if (turn % 4 == 0) memcpy(in[1], in[0], turn * 2);
      memset(out, turn, sizeof out);
      packed_all[n](in[0], in[1], in[2], out[0]);
      lanes_all[n](in[0], in[1], in[2], out[1]);
      if (memcmp(out[0], out[1], sizeof out[0])) {
        printf("%d\n", n);
        break;
      }
    }
  }
}
