/* xxHash (Debian: libxxhash-dev), scalar: rotates, wide multiplies, unaligned loads. */
#define XXH_INLINE_ALL
#define XXH_VECTOR 0
#include <stdio.h>
#include <xxhash.h>

int main(void) {
  static unsigned char bytes[4096];
  unsigned long long hash = 1;
  for (int i = 0; i < 4096; i++) bytes[i] = i * 131 >> 3;
  for (int round = 0; round < 3 * WORK / 2; round++)
    for (size_t size = 0; size <= sizeof bytes; size += 3) {
      hash += XXH32(bytes, size, hash) ^ XXH64(bytes, size, hash);
      hash ^= XXH3_64bits_withSeed(bytes, size, hash) + XXH3_128bits_withSeed(bytes, size, hash).high64;
    }
  printf("%016llx\n", hash);
}
