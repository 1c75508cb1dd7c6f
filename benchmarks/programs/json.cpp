// JSON for Modern C++ (Debian: nlohmann-json3-dev): containers, strings, exceptions.
#include <cstdio>
#include <nlohmann/json.hpp>

int main() {
  nlohmann::json rows;
  for (int i = 0; i < 600 * WORK; i++)
    rows.push_back({{"id", i}, {"ratio", i / 7.0}, {"name", "row " + std::to_string(i * 37)}});
  std::string text = rows.dump();
  auto again = nlohmann::json::from_cbor(nlohmann::json::to_cbor(nlohmann::json::parse(text)));
  std::printf("%zu %d\n", text.size(), again == rows);
  try {
    again = nlohmann::json::parse("[1, 2,");
  } catch (const nlohmann::json::parse_error &error) {
    std::printf("error %d at byte %zu\n", error.id, error.byte);
  }
}
