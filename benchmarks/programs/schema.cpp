// RapidJSON (Debian: rapidjson-dev): packed unions, tagged pointers, a regular-expression engine.
#include <cstdio>
#include <rapidjson/prettywriter.h>
#include <rapidjson/schema.h>
#include <string>

static const char SCHEMA[] = R"({"type": "object", "required": ["id"], "properties": {
  "id": {"type": "integer", "minimum": 3, "multipleOf": 3},
  "name": {"type": "string", "pattern": "^(row|col)[0-9]*[1-8].$"},
  "parts": {"type": "array", "uniqueItems": true, "items": {"anyOf": [{"type": "number"}, {"enum": [null]}]}}}})";

int main() {
  using namespace rapidjson;
  Document rules;
  SchemaDocument schema(rules.Parse(SCHEMA));
  SchemaValidator validator(schema);
  StringBuffer text;
  unsigned valid = 0, hash = 0;
  for (int i = 0; i < 1500 * WORK; i++) {
    std::string n = std::to_string(i);
    std::string source = "{\"id\":" + n + ",\"name\":\"row" + n + "\\u00e9\",\"parts\":[" + n + ".25e-7,null,-" + n + "]}";
    Document row;
    row.Parse<kParseFullPrecisionFlag>(source.c_str());
    validator.Reset();
    valid += row.Accept(validator);
    text.Clear();
    PrettyWriter<StringBuffer> writer(text);
    row.Accept(writer);
    for (const char *c = text.GetString(); *c; c++) hash = hash * 31 + *c;
  }
  std::printf("%s\n%u %08x %zu\n", text.GetString(), valid, hash, rules.Parse("[1, 2,").GetErrorOffset());
}
