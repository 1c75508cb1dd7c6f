// {fmt} (Debian: libfmt-dev): 128-bit arithmetic, long double, type-erased arguments, exceptions.
#define FMT_HEADER_ONLY
#include <fmt/format.h>

int main() {
  unsigned long long seed = 7, hash = 0;
  fmt::memory_buffer line;
  for (int i = 0; i < 2500 * WORK; i++) {
    seed = seed * 6364136223846793005 + 1442695040888963407;
    double real = std::ldexp(static_cast<double>(seed >> 11), i % 200 - 150);
    line.clear();
    fmt::format_to(std::back_inserter(line), "{} {:.17e} {:>12.3f} {:#x} {:*^24} {} {:+b}", real, real,
                   static_cast<float>(seed >> 44), seed, "żółw", static_cast<__int128>(seed) * -i, i);
    if (i % 64 == 0) fmt::format_to(std::back_inserter(line), " {:.25g} {:a}", static_cast<long double>(seed), real);
    for (char c : line) hash = hash * 31 + c;
  }
  fmt::print("{}\n{:016x}\n", fmt::to_string(line), hash);
  try {
    fmt::print(fmt::runtime("{:d}"), "text");
  } catch (const fmt::format_error &error) {
    fmt::print("{}\n", error.what());
  }
}
