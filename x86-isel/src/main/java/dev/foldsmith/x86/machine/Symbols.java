package dev.foldsmith.x86.machine;

import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Module;
import java.nio.charset.StandardCharsets;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** The symbols of one module. Any number of threads may share it. */
public final class Symbols {
  private final Module module;
  private final boolean executable;
  private final ModuleOptions options;

  private final IdentityHashMap<Global, Integer> numbers = new IdentityHashMap<>();
  private final Map<Global, Symbol> globals = new ConcurrentHashMap<>();
  private final Map<String, Symbol> blocks = new ConcurrentHashMap<>();
  private final Map<String, Symbol> pointers = new ConcurrentHashMap<>();
  private final Map<String, Symbol> stubs = new ConcurrentHashMap<>();
  private final Map<String, Global> blockOwners = new ConcurrentHashMap<>();

  /**
   * Names the globals of a module.
   *
   * @param executable whether the code goes into a program, where no definition is preempted, and
   *     never into a shared library. The module may say so too
   */
  public Symbols(Module module, boolean executable) {
    this.module = module;
    this.options = new ModuleOptions(module);
    this.executable = executable || options.has("PIE Level");
    for (Global global : module.globals()) {
      numbers.put(global, numbers.size());
    }
  }

  /** Whether the code goes into a program, and never into a shared library. */
  public boolean isExecutable() {
    return executable;
  }

  public ModuleOptions options() {
    return options;
  }

  public Module module() {
    return module;
  }

  /** A number that no other global has, for labels. */
  public int number(Global global) {
    return Objects.requireNonNull(numbers.get(global));
  }

  public Symbol of(Global global) {
    Symbol known = globals.get(global);
    if (known == null) {
      Symbol fresh = create(global);
      known = globals.putIfAbsent(global, fresh);
      return known == null ? fresh : known;
    }
    return known;
  }

  private Symbol create(Global global) {
    String name = spell(global);
    boolean awkward = false;
    for (int i = 1; name.charAt(0) == '"' && i < name.length() - 1; i++) {
      awkward |= name.charAt(i) != '$' && !isPlain(name.charAt(i));
    }
    if (name.startsWith("\"%")) {
      throw new UnsupportedException(global, "a name that the assembler takes for a register");
    }
    String spelling = awkward ? ".Lname" + number(global) : name;
    boolean isFar = options.isFar(global);
    return new Symbol(name, spelling, !isFar && isLocal(global), isFar);
  }

  /** Whether any code or data has asked for the global's symbol. */
  public boolean isMentioned(Global global) {
    return globals.containsKey(global);
  }

  /** The label of a word that holds a symbol's address, for unwinding or for a far variable. */
  public String pointerTo(Symbol symbol) {
    String label = escape(".Lpointer_", symbol.spelling());
    pointers.put(label, symbol);
    return label;
  }

  /** The labels from {@link #pointerTo} so far, in order. */
  public Map<String, Symbol> pointers() {
    return new TreeMap<>(pointers);
  }

  /** A function, or a stub that jumps to it if it may be in another program or library. */
  public Symbol localEquivalent(Global function) {
    Symbol symbol = of(function);
    if (symbol.isLocal()) {
      return symbol;
    }
    String label = ".Lstub" + number(function);
    stubs.put(label, symbol);
    return new Symbol(label, true);
  }

  /** The labels of the stubs from {@link #localEquivalent} so far, in order. */
  public Map<String, Symbol> stubs() {
    return new TreeMap<>(stubs);
  }

  private static String escape(String prefix, String name) {
    StringBuilder label = new StringBuilder(prefix);
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (isPlain(c) && c != '.') {
        label.append(c);
      } else if (c != '"') {
        label.append('.').append((int) c).append('.');
      }
    }
    return label.toString();
  }

  private static boolean isPlain(char c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || c == '_'
        || c == '.';
  }

  /** A library function or variable, such as {@code memcpy}, that the module need not declare. */
  public Symbol external(String name) {
    return new Symbol(name, false);
  }

  /** The label of {@code blockaddress(function, %block)}. The name is as IR spells it. */
  public Symbol blockAddress(Global function, String block) {
    String name = block.substring(block.startsWith("%") ? 1 : 0);
    String spelling = escape(".Lblock" + number(function) + "_", name);
    blockOwners.put(spelling, function);
    blocks.putIfAbsent(spelling, new Symbol(spelling, true));
    return Objects.requireNonNull(blocks.get(spelling));
  }

  /** The block labels asked for so far, in order, each with its function. */
  public Map<String, Global> blockAddresses() {
    return new TreeMap<>(blockOwners);
  }

  private boolean isLocal(Global global) {
    Global.Linkage linkage = global.linkage();
    if (linkage == Global.Linkage.EXTERN_WEAK || global.kind() == Global.Kind.IFUNC) {
      return false;
    }
    // Without PIC, a front end marks even the C library's functions dso_local.
    boolean isForeignCode = global.isFunction() && global.isDeclaration();
    // A library's linker refuses a direct reference to what it exports, even if that is dso_local.
    return linkage == Global.Linkage.PRIVATE
        || linkage == Global.Linkage.INTERNAL
        || (global.property("dso_local") != null && !isForeignCode && executable)
        || global.property("hidden") != null
        || global.property("protected") != null
        || (executable
            && !global.isDeclaration()
            && linkage != Global.Linkage.AVAILABLE_EXTERNALLY);
  }

  private String spell(Global global) {
    String name = global.name();
    if (global.linkage() == Global.Linkage.PRIVATE
        || (global.linkage() == Global.Linkage.INTERNAL && name.startsWith(".L"))) {
      return ".Lprivate" + number(global);
    }
    if (name.isEmpty()) {
      return "__unnamed_" + number(global);
    }
    // A leading \01 asks for the name exactly as it is, which is all that ELF ever does.
    String exact = name.charAt(0) == 1 ? name.substring(1) : name;
    if (exact.startsWith(".") && isReserved(exact)) {
      throw new UnsupportedException(global, "a name that the assembly keeps for its own labels");
    }
    return quote(global, exact);
  }

  /** Our own local labels all end in a number, or are pointers. */
  private static boolean isReserved(String name) {
    return name.matches("\\.(text|data|bss|rodata|L.*[0-9]|L(pointer_|block).*)");
  }

  /** Spells the name of a symbol, section or group that belongs to a global. */
  public static String quote(Global owner, String name) {
    boolean plain = !name.isEmpty() && !Character.isDigit(name.charAt(0)) && !name.equals(".");
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (isPlain(c)) {
        continue;
      }
      if (c == '\n' || c == 0) {
        throw new UnsupportedException(owner, "a name with a line break or a zero byte");
      }
      // The reader puts this in place of any such byte, so two names could become one.
      if (c == '\uFFFD') {
        throw new UnsupportedException(owner, "a name that is not UTF-8");
      }
      plain = false;
    }
    if (plain) {
      return name;
    }
    String bytes = new String(name.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    return '"' + bytes.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
