package dev.foldsmith.cli;

import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.text.IrWriter;
import java.util.ArrayList;
import java.util.List;

/** A function, and the one of the same type that is to take its place. */
record FunctionPair(Function source, Function target) {
  /** Each {@code @src…} with its {@code @tgt…}. */
  static List<FunctionPair> within(Module module) throws Failure {
    List<FunctionPair> pairs = new ArrayList<>();
    for (Global global : module.globals()) {
      if (isDefinition(global) && global.name().startsWith("src")) {
        String name = "tgt" + global.name().substring("src".length());
        Global twin = module.global(name);
        if (twin == null || !isDefinition(twin)) {
          throw Failure.input(global + " has no @" + name + " beside it");
        }
        pairs.add(of(global, twin));
      }
    }
    return pairs;
  }

  /** The functions that both modules define by name. */
  static List<FunctionPair> namesakes(Module before, Module after) throws Failure {
    List<FunctionPair> pairs = new ArrayList<>();
    for (Global global : before.globals()) {
      Global twin = after.global(global.name());
      if (isDefinition(global) && twin != null && isDefinition(twin)) {
        pairs.add(of(global, twin));
      }
    }
    return pairs;
  }

  private static FunctionPair of(Global source, Global target) throws Failure {
    FunctionPair pair =
        new FunctionPair(
            source.module().function(source.name()), target.module().function(target.name()));
    // Named structs of two modules are different types, though they may be spelled alike.
    if (!source.valueType().toString().equals(target.valueType().toString())) {
      throw Failure.input(
          pair.title()
              + ": the types differ, "
              + source.valueType()
              + " and "
              + target.valueType());
    }
    return pair;
  }

  private static boolean isDefinition(Global global) {
    return global.isFunction() && !global.isDeclaration();
  }

  String title() {
    return source.name().equals(target.name())
        ? source.global().toString()
        : source.global() + " => " + target.global();
  }

  boolean isChanged() {
    return !IrWriter.toString(source).equals(IrWriter.toString(target));
  }
}
