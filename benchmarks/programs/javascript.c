/* Duktape (Debian: duktape-dev) running a script: a large, branchy interpreter. */
#include "/usr/share/duktape/duktape.c"
#include <stdio.h>

static const char SCRIPT[] =
    "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }"
    "var words = [], seed = 7, sum = 0;"
    "for (var i = 0; i < 1000 + 50 * work; i++) { seed = seed * 16807 % 2147483647; words.push(seed.toString(36)); }"
    "words.sort();"
    "for (var j = 1; j < 2000 * work; j++) sum += Math.sin(j) / Math.sqrt(j);"
    "var text = JSON.stringify(words);"
    "[fib(16 + Math.floor(work / 10)), sum.toFixed(9), text.replace(/[aeiou]+/g, '').length, JSON.parse(text)[999]].join(' ')";

int main(void) {
  duk_context *context = duk_create_heap_default();
  duk_push_int(context, WORK);
  duk_put_global_string(context, "work");
  int failed = duk_peval_string(context, SCRIPT);
  puts(duk_safe_to_string(context, -1));
  duk_destroy_heap(context);
  return failed;
}
