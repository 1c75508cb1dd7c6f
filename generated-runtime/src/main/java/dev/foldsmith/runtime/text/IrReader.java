package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Module;

/** Reads the text of a module. */
public final class IrReader {
  private IrReader() {}

  /**
   * Reads and checks all but the bodies of functions. Each of those is read and checked when it is
   * wanted, by {@link IrWriter#write} or {@link Module#function}.
   *
   * @throws IrException for the first fault in the text, if there is one outside the bodies
   */
  public static Module read(Source source) {
    return read(source, "");
  }

  /** As {@link #read(Source)}, but a module without a data layout has that of this target. */
  public static Module read(Source source, String triple) {
    refuseOtherFormats(source);
    ModuleIndex index = new ModuleIndex(source);
    index.layout = DataLayout.impliedBy(triple);
    index.layoutIsGiven = !triple.isEmpty();
    try {
      new ModuleParser(index).parse();
    } catch (IrException fault) {
      throw earliest(index, fault);
    }
    return index.module;
  }

  private static void refuseOtherFormats(Source source) {
    if (source.startsWith('B', 'C', 0xC0, 0xDE) || source.startsWith(0xDE, 0xC0, 0x17, 0x0B)) {
      String file = source.name().startsWith("<") ? "in.bc" : source.name();
      for (int i = 0; i < file.length(); i++) {
        if (!Character.isLetterOrDigit(file.charAt(i)) && "./-_".indexOf(file.charAt(i)) < 0) {
          file = "'" + file.replace("'", "'\\''") + "'";
          break;
        }
      }
      throw new IrException(
          source, "this is LLVM bitcode; convert it to text with: llvm-dis " + file + " -o out.ll");
    }
    if (source.startsWith(0xFF, 0xFE) || source.startsWith(0xFE, 0xFF)) {
      throw new IrException(source, "this file is in UTF-16; save it as UTF-8");
    }
  }

  /** A body before a fault may hold an earlier one, which may well be the cause. */
  private static IrException earliest(ModuleIndex index, IrException fault) {
    BodyParser parser = new BodyParser(index);
    for (Definition definition : index.definitions) {
      if (definition.bodyStart() > fault.offset()) {
        break;
      }
      try {
        parser.parse(definition);
      } catch (IrException inBody) {
        return inBody.offset() <= fault.offset() ? inBody : fault;
      }
    }
    return fault;
  }
}
