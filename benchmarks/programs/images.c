/* stb's codecs (Debian: libstb-dev): draw noise, resize it, round-trip PNG and JPEG. */
#define STBI_NO_SIMD
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>
#include <stb/stb_image_write.h>
#include <stb/stb_perlin.h>

enum { SIDE = 6 * WORK, RESIZED = 9 * WORK };
static unsigned char drawn[SIDE * SIDE * 3], resized[RESIZED * RESIZED * 3], file[1 << 22];
static int file_size;

static void append(void *unused, void *bytes, int size) {
  memcpy(file + file_size, bytes, size);
  file_size += size;
}

static void decode(const char *format) {
  int width, height, channels;
  unsigned hash = 0;
  unsigned char *pixels = stbi_load_from_memory(file, file_size, &width, &height, &channels, 3);
  for (int i = 0; i < width * height * 3; i++) hash = hash * 31 + pixels[i];
  printf("%s %d %08x\n", format, file_size, hash);
  free(pixels);
  file_size = 0;
}

int main(void) {
  for (int i = 0; i < SIDE * SIDE * 3; i++)
    drawn[i] = 128 + 60 * stb_perlin_fbm_noise3(i / 3 % SIDE / 50.f, i / 3 / SIDE / 50.f, i % 3, 2, .5f, 4);
  stbir_resize_uint8(drawn, SIDE, SIDE, 0, resized, RESIZED, RESIZED, 0, 3);
  stbi_write_png_to_func(append, 0, RESIZED, RESIZED, 3, resized, 0);
  decode("png");
  stbi_write_jpg_to_func(append, 0, RESIZED, RESIZED, 3, resized, 90);
  decode("jpeg");
}
