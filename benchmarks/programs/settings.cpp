// toml++ (Debian: libtomlplusplus-dev): a recursive parser, virtual calls, streams, exceptions.
#include <iostream>
#include <sstream>
#include <toml++/toml.h>

int main() {
  std::ostringstream source, again;
  for (int i = 0; i < 200 * WORK; i++)
    source << "[server.n" << i << "]\nname = \"h\\u00f4te " << i << "\"\nports = [0x" << i << ", 0o17, -1_000]\n"
           << "load = " << i << ".5e-2\nsince = 2020-02-" << 10 + i % 19 << "T07:32:00.25-08:00\nlimits = { on = true }\n";
  toml::table table = toml::parse(source.str());
  again << table;
  std::cout << table["server"]["n7"] << '\n' << again.str().size() << ' ' << (toml::parse(again.str()) == table) << '\n';
  try {
    table = toml::parse("a = 1\na = 2");
  } catch (const toml::parse_error &error) {
    std::cout << error << '\n';
  }
}
