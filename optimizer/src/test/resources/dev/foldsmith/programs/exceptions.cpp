// Exceptions through destructors, handlers and virtual calls, with values kept alive across them.
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

struct Noisy {
  std::string name;
  ~Noisy() { std::printf("~%s\n", name.c_str()); }
};

struct Shape {
  virtual ~Shape() = default;
  virtual double area(int scale) const = 0;
};

struct Tagged {
  virtual ~Tagged() = default;
  int tag = 3;
};

struct Square : Tagged, Shape {
  double area(int scale) const override {
    if (scale < 0) throw std::domain_error("negative");
    return tag * 0.5 * scale;
  }
};

static Noisy global{"global"};
static thread_local std::vector<int> seen;

[[gnu::noinline]] static std::pair<long, long> fail(int how) {
  Noisy local{"local " + std::to_string(how)};
  char scratch[how + 20];
  std::snprintf(scratch, sizeof scratch, "case %d", how);
  seen.push_back(how);
  switch (how) {
    case 0: throw 42;
    case 1: throw std::runtime_error(scratch);
    case 2: throw 2.5;
    case 3: return {std::vector<int>().at(how), 0};
    default: return {how, how * how};
  }
}

int main() {
  long total = 0;
  double real = 1;
  for (int how = 0; how < 6; how++) {
    try {
      try {
        Noisy inner{"inner"};
        total += how;
        real *= 1.5;
        total += fail(how).second;
      } catch (const std::runtime_error &error) {
        std::printf("again: %s\n", error.what());
        throw;
      }
    } catch (int number) {
      total += number;
    } catch (const std::exception &) {
      total *= 2;
    } catch (...) {
      real += total;
    }
  }
  std::unique_ptr<Shape> shape = std::make_unique<Square>();
  std::map<std::string, std::function<double(int)>> table{{"area", [&](int n) { return shape->area(n); }}};
  try {
    real += table.at("area")(4);
    real += table.at("area")(-1);
  } catch (const std::logic_error &error) {
    std::printf("%s %d\n", error.what(), dynamic_cast<Tagged &>(*shape).tag);
  }
  std::printf("%ld %g %zu\n", total, real, seen.size());
  global.name = "global\ndone";
}
