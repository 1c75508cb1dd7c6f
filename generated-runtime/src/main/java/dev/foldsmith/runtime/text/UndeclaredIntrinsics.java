package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;

/**
 * The intrinsics that are called without a declaration, and of which only the start of the name is
 * known, as with most of a target's. The output declares them, since LLVM accepts any name that is
 * declared.
 */
final class UndeclaredIntrinsics {
  /** By name. Void stands for several types, which no one declaration would fit. */
  private final Map<String, Type> types = new HashMap<>();

  /** Any thread may call this. */
  void note(Global intrinsic) {
    if (intrinsic.stem().isEmpty()) {
      note(intrinsic.toString(), intrinsic.valueType());
    }
  }

  private synchronized void note(String name, Type type) {
    types.put(name, types.getOrDefault(name, type) == type ? type : Type.VOID);
  }

  /** Adds to declarations by name, once every body has been read. */
  synchronized void addTo(Map<String, String> declarations) {
    for (Map.Entry<String, Type> entry : types.entrySet()) {
      if (entry.getValue() != Type.VOID) {
        declarations.put(
            entry.getKey().substring(1), declaration(entry.getKey(), entry.getValue()));
      }
    }
  }

  private static String declaration(String name, Type type) {
    StringJoiner list = new StringJoiner(", ", "(", ")");
    for (int i = 0; i < type.parameterCount(); i++) {
      list.add(type.parameter(i).toString());
    }
    return "declare " + type.result() + " " + name + (type.isVariadic() ? list.add("...") : list);
  }
}
