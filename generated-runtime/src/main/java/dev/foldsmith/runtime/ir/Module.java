package dev.foldsmith.runtime.ir;

import dev.foldsmith.runtime.number.Bits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A module whose globals are known and whose larger parts are read on demand. Any number of threads
 * may share it.
 */
@SuppressWarnings("JavaLangClash") // It is what LLVM calls it.
public final class Module {
  /** The reader's side of a module: the parts that stay text until they are wanted. */
  public interface Contents {
    DataLayout dataLayout();

    String triple();

    /** The lines of {@code module asm}, with a character for each byte. */
    List<String> assembly();

    /** Whether the linker keeps only one of the comdats with this name. */
    boolean isDeduplicated(String comdat);

    /** The members of {@code !llvm.module.flags}. */
    List<Metadata> flags();

    List<Global> globals();

    @Nullable Global global(String name);

    Function body(Global function);

    Node initializer(Global variable);
  }

  private final byte[] text;
  private final Contents contents;

  public Module(byte[] text, Contents contents) {
    this.text = text;
    this.contents = contents;
  }

  /** The bytes that it was read from. Do not change them. */
  public byte[] text() {
    return text;
  }

  public Contents contents() {
    return contents;
  }

  public DataLayout dataLayout() {
    return contents.dataLayout();
  }

  /** The target triple; empty if there is none. */
  public String triple() {
    return contents.triple();
  }

  /**
   * The member of {@code !llvm.module.flags} that has this name: a behaviour, the name, a value.
   */
  public @Nullable Metadata flag(String name) {
    List<Metadata> flags = contents.flags();
    for (int i = 0; i < flags.size(); i++) {
      if (flags.get(i).size() == 3 && name.equals(flags.get(i).string(1))) {
        return flags.get(i);
      }
    }
    return null;
  }

  /** The number that a flag holds, read as signed. */
  public long number(String flag, long otherwise) {
    Metadata entry = flag(flag);
    Bits value = entry == null ? null : entry.integer(2);
    return value == null ? otherwise : value.signedLong();
  }

  /** Variables, functions and aliases, in the order of the text. */
  public List<Global> globals() {
    return contents.globals();
  }

  /** The global of this name, which has no {@code @}, quotes or escapes. */
  public @Nullable Global global(String name) {
    return contents.global(name);
  }

  /** Parses and checks the body of the named function, afresh on each call. */
  public Function function(String name) {
    Global global = global(name);
    if (global == null || !global.isFunction() || global.isDeclaration()) {
      throw new IllegalArgumentException("the module defines no function @" + name);
    }
    return contents.body(global);
  }
}
