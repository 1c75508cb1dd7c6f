/* uthash (Debian: uthash-dev): macros that expand into long functions that chase pointers. */
#include <stdio.h>
#include <utarray.h>
#include <uthash.h>
#include <utlist.h>
#include <utstring.h>

typedef struct entry {
  char name[12];
  int count;
  struct entry *prev, *next;
  UT_hash_handle hh;
} entry;

static int by_count(const entry *a, const entry *b) { return b->count - a->count; }
static int by_name(const entry *a, const entry *b) { return strcmp(a->name, b->name); }
static int by_value(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main(void) {
  entry *table = 0, *rare = 0, *each, *spare;
  UT_array *counts;
  UT_string *key;
  unsigned seed = 7, hash = 0;
  utarray_new(counts, &ut_int_icd);
  utstring_new(key);
  for (int i = 0; i < 20000 * WORK; i++) {
    seed = seed * 1664525 + 1013904223;
    utstring_clear(key);
    utstring_printf(key, "k%x", (seed >> 8) % (200 * WORK));
    HASH_FIND_STR(table, utstring_body(key), each);
    if (!each) {
      each = calloc(1, sizeof *each);
      strcpy(each->name, utstring_body(key));
      HASH_ADD_STR(table, name, each);
    }
    each->count++;
  }
  HASH_SORT(table, by_count);
  HASH_ITER(hh, table, each, spare) {
    utarray_push_back(counts, &each->count);
    if (each->count < 100) {
      HASH_DEL(table, each);
      DL_APPEND(rare, each);
    }
  }
  DL_SORT(rare, by_name);
  DL_FOREACH(rare, each) hash = hash * 31 + each->count;
  utarray_sort(counts, by_value);
  printf("%s %u %d %08x\n", table->name, HASH_COUNT(table), *(int *)utarray_front(counts), hash);
}
