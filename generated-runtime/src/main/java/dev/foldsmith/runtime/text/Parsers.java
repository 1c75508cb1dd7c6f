package dev.foldsmith.runtime.text;

/** A lexer and the parsers of what may appear anywhere in a module, for the use of one thread. */
final class Parsers {
  final ModuleIndex index;
  final Lexer in;
  final TypeParser types;
  final ConstantParser constants;
  final AttributeParser attributes;
  final MetadataParser metadata;

  Parsers(ModuleIndex index) {
    this.index = index;
    in = new Lexer(index.source);
    types = new TypeParser(in, index);
    constants = new ConstantParser(in, index, types);
    attributes = new AttributeParser(in, index, types, constants);
    metadata = new MetadataParser(in, index, types, constants);
  }
}
